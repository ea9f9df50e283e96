import { UserError } from '../../errors';
import { counted } from '../../wording';

export type VisibilityModel = 'UNI' | 'PREF' | 'PREFC' | 'DBPREF';

/** Who publishes how much: every community has the same classes of authors. */
export interface Population {
  communities: { name: string; fitness: number }[];
  classes: { papersPerYear: number; authors: number }[];
}

export interface VisibilityDesign extends Population {
  model: VisibilityModel;
  references: number;
  years: number;
}

/** That of Amancio, Oliveira and Costa (2012), section 3. */
export const PAPER_POPULATION: Population = {
  communities: [
    { name: 'A', fitness: 2 },
    { name: 'B', fitness: 1 },
  ],
  classes: [1, 2, 3, 5, 10, 15, 30].map((papersPerYear) => ({
    papersPerYear,
    authors: Math.round(15 * papersPerYear ** -(Math.log(15) / Math.log(30))),
  })),
};

export interface SimulatedAuthor {
  community: Population['communities'][number];
  papersPerYear: number;
}

export function authorsOfPopulation({ communities, classes }: Population): SimulatedAuthor[] {
  return communities.flatMap((community) =>
    classes.flatMap(({ papersPerYear, authors }) =>
      Array.from({ length: authors }, () => ({ community, papersPerYear })),
    ),
  );
}

const MOST_YEARS = 500;
const MOST_LINKS = 30_000_000;

export function checkDesign({ communities, classes, references, years }: VisibilityDesign): void {
  if (references < 1 || years < 1) {
    throw new UserError(`references and years must be at least 1, not ${references} and ${years}.`);
  }
  const yearly =
    communities.length * classes.reduce((sum, each) => sum + each.authors * each.papersPerYear, 0);
  if (years > MOST_YEARS || yearly * years * references > MOST_LINKS) {
    throw new UserError(
      `${counted(years, 'year')} of ${counted(yearly, 'paper')} with ${counted(references, 'reference')} each is past the limit of ${MOST_YEARS} years and ${counted(MOST_LINKS, 'link')}. Ask for fewer.`,
      'LIMIT_EXCEEDED',
    );
  }
}
