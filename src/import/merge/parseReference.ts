import { parseName, type PersonName } from '../../network/text/names';

export interface Reference {
  author: PersonName;
  years: number[];
  volume?: string;
  page?: string;
  /** The abbreviated journal, in the Web of Science form only. */
  source?: string;
}

/** "Smith LM, 2011, ECOL APPL, V21, pS82" */
const WEB_OF_SCIENCE = /^([^,]*(?:, [^,\d]*)?), (\d{4}), (?:(.*?), )?V(\w[^,]*), (?:[Pp]|ARTN |UNSP )(\w+)/;
/** "…, Journal, 10, 1, pp. 5-9" or "…, 10 (1), pp. 5-9" */
const PROSE_PAGES = /, (\d+)(?: \([^)]{1,12}\)|, [\w -]{1,12})?, pp?\. ?(\w+)/;

export function parseReference(text: string): Reference {
  const coded = WEB_OF_SCIENCE.exec(text);
  if (coded) {
    const [, author, year, source, volume, page] = coded;
    return { author: parseName(author), years: [Number(year)], source, volume, page };
  }
  const [, volume, page] = PROSE_PAGES.exec(text) ?? [];
  // A year in brackets is the paper's own; any other may be part of its title.
  const years = text.match(/(?<=\()(1[5-9]|20)\d\d(?=[a-z]?\))/g) ?? text.match(/\b(1[5-9]|20)\d\d\b/g) ?? [];
  const [first, second = ''] = text.split(/[,;(] ?| and | & | et al/, 2);
  const isInitials = /^(\p{Lu}\.[\s-]?)+$/u.test(second);
  return {
    author: parseName(isInitials ? `${first}, ${second}` : first),
    years: years.map(Number),
    volume,
    page,
  };
}

/** Every DOI that a reference may hold: punctuation at the end can belong to the DOI or to the sentence. */
export function possibleDois(text: string): string[] {
  const written = text.includes('10.') ? (text.toLowerCase().match(/10\.\d{4,9}\/\S+/g) ?? []) : [];
  return written.flatMap((doi) => [doi, doi.replace(/[.,;\]]+$/, ''), doi.replace(/[.,;\])]+$/, '')]);
}
