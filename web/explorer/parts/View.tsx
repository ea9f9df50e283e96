import { useEffect, type ReactNode } from 'react';
import { addressOf } from '../address';
import type { Request } from '../api';
import { Failure } from './Failure';

interface Props {
  title: string;
  /** The query behind what the view shows. */
  request: Request;
  error?: Error;
  children: ReactNode;
}

export function View({ title, request, error, children }: Props) {
  useEffect(() => void (document.title = `${title} · Citeloom`), [title]);
  const graphiql = addressOf('/graphiql/', {
    query: request.query,
    variables: JSON.stringify(request.variables),
  });
  return (
    <>
      <header className="row">
        <h1>{title}</h1>
        <a className="faint" href={graphiql}>
          Open this query in GraphiQL
        </a>
      </header>
      <Failure error={error} />
      {children}
    </>
  );
}

export function Notes({ notes }: { notes: (string | null)[] }) {
  const given = notes.filter(Boolean);
  return (
    given.length > 0 && (
      <ul className="faint">
        {given.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    )
  );
}
