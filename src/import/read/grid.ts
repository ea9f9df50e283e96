import type { Report } from '../../stats/work';

export type RowHandler = (cells: string[], line: number) => void;

/** Rows of cells, before it is known which row is the header. */
export interface Grid {
  /** The first rows. */
  preview: string[][];
  read(onRow: RowHandler, report?: Report): Promise<void> | void;
}
