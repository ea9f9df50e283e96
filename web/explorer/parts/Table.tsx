import type { ReactNode } from 'react';
import { figure } from './format';

interface Props<Row> {
  title: string;
  rows: Row[];
  columns: Record<string, (row: Row) => ReactNode>;
  empty?: string;
}

export function Table<Row>({ title, rows, columns, empty }: Props<Row>) {
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row)));
  const classOf = (column: number) =>
    cells.some((row) => typeof row[column] === 'number') ? 'number' : undefined;
  const table = (
    <div className="scroll" tabIndex={0} role="region" aria-label={title}>
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((name, column) => (
              <th key={name} className={classOf(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column} className={classOf(column)}>
                  {typeof cell === 'number' || cell === null ? figure(cell) : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  return (
    <section className="card">
      <h2>{title}</h2>
      {rows.length > 0 ? table : <p className="faint">{empty}</p>}
    </section>
  );
}
