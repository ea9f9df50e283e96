import { wordsOf } from './wordIndex';

/** A person's name as words without case or accents. Initials are a word each. */
export interface PersonName {
  family: string[];
  given: string[];
}

const SUFFIX = /,?\s+(Jr|Sr|III|IV)\.?(?=,|$)/;
const TRAILING_INITIALS = /^(.*?\S)\s+((?:\p{Lu}\.?[\s-]?){1,4})$/u;

/** Reads "Family, Given", "Family GG" and "Given Family". */
export function parseName(name: string): PersonName {
  const bare = name.replace(SUFFIX, '').trim();
  const [family, given] = bare.includes(',')
    ? bare.split(',')
    : (TRAILING_INITIALS.exec(bare)?.slice(1) ?? []);
  if (given !== undefined) return { family: wordsOf(family), given: givenWords(given) };
  const words = wordsOf(bare);
  return { family: words.slice(-1), given: words.slice(0, -1) };
}

function givenWords(given: string): string[] {
  return wordsOf(given.replace(/(?<!\p{L})\p{Lu}{2,3}(?!\p{L})/gu, (initials) => [...initials].join(' ')));
}

/** The same for "Alpha, Anne B." and "Anne B Alpha". */
export function fullNameKey(name: string): string {
  const { family, given } = parseName(name);
  return [...given, ...family].join(' ');
}

/** Whether two spellings can be one person, given that other evidence says so: the family name and first initial fit. */
export function couldBeSame(a: PersonName, b: PersonName): boolean {
  // Müller is Muller to one vendor and Mueller to another.
  const [first, second] = [a, b].map(({ family }) => family.join('').replace(/(?<=[aou])e/g, ''));
  if (!first || !second) return false;
  const familyFits =
    first === second ||
    a.family.some((word) => word.length > 1 && b.family.includes(word)) ||
    overlaps(first, second);
  return familyFits && (!a.given[0] || !b.given[0] || a.given[0][0] === b.given[0][0]);
}

/** Old records cut long names short, and run particles such as "van der" into them. */
function overlaps(first: string, second: string): boolean {
  const [short, long] = first.length < second.length ? [first, second] : [second, first];
  return (short.length >= 8 && long.startsWith(short)) || (short.length >= 4 && long.endsWith(short));
}
