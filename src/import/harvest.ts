import type { AuthorDraft, PaperDraft } from '../network/buildNetwork';

export interface PaperRecord extends Omit<PaperDraft, 'authors' | 'references'> {
  authors: AuthorDraft[];
}

/** Everything that was read from the files of one import, before any of it is joined. */
export class Harvest {
  readonly records: PaperRecord[] = [];
  readonly skipped: { file: string; line: number; reason: string }[] = [];
  incompleteLinks = 0;
  /** A number for each id that a link names, so that millions of links hold each id once. */
  readonly linkEnds = new Map<string, number>();
  /** Citing and cited in turn. */
  readonly links: number[] = [];

  addLink(citing: string, cited: string): void {
    this.links.push(this.numberOf(citing), this.numberOf(cited));
  }

  private numberOf(key: string): number {
    let number = this.linkEnds.get(key);
    if (number === undefined) this.linkEnds.set(key, (number = this.linkEnds.size));
    return number;
  }
}
