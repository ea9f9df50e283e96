import { z } from 'zod';
import { LIMITS } from '../../../limits';
import { checkedDate, parseIsoDate, yearOf, type PartialDate } from '../../../network/dates';
import type { SourceAuthor, SourceRecord } from '../../record';
import { plainText } from '../../values/markup';

export interface JsonVendor {
  name: string;
  referencesAdvice: string;
  recognises(entry: Record<string, unknown>): boolean;
  /** Throws a ZodError for an oddly typed work. `citedId` is a work that it is known to cite. */
  read(
    work: unknown,
    citedId?: string,
  ): { record: SourceRecord; nested?: { work: unknown; citedId?: string }[] };
}

// Any field of any vendor can be absent or null.
export const text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => String(value ?? '').trim());
export const prose = text.transform(plainText);
export const key = text.pipe(z.string().max(LIMITS.keyLength));
export const count = z
  .int()
  .min(0)
  .nullish()
  .transform((value) => value ?? undefined);
export const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
export const part = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).nullish();

/** The full date, unless it contradicts the year. */
export function dateOf(year: number | undefined, isoDate: string): PartialDate | undefined {
  const date = parseIsoDate(isoDate);
  if (year === undefined || (date && yearOf(date) === year)) return date ?? undefined;
  return checkedDate(year) ?? undefined;
}

export const orcidIn = (value: string) => /(\d{4}-){3}\d{3}[\dX]/i.exec(value)?.[0].toUpperCase();

/** Leaves out empty ids, and an author without a name. */
export function author(name: string, ids: Record<string, string | undefined>): SourceAuthor[] {
  const known = Object.entries(ids).filter((id): id is [string, string] => Boolean(id[1]));
  return name ? [{ name: name.slice(0, LIMITS.keyLength), ids: Object.fromEntries(known) }] : [];
}

export const pageRange = (pages = '') => pages.split(/\s*[-–]+\s*/, 2);

/** Also reads a shortened last page, as in 1242-9. */
function pageCount([first = '', last = '']: (string | undefined)[]): string {
  const pages = Number(first.slice(0, Math.max(0, first.length - last.length)) + last) - Number(first) + 1;
  return /^\d{1,9} \d{1,9}$/.test(`${first} ${last}`) && pages > 0 ? String(pages) : '';
}

export function attributes(facts: {
  documentType?: string;
  pages: (string | undefined)[];
  keywords?: string[];
  countries?: string[];
}): Map<string, string> {
  const joined = (items: string[] = []) =>
    [...new Set(items.filter(Boolean))].map((item) => item.replaceAll(';', ',')).join('; ');
  const values = {
    documentType: facts.documentType ?? '',
    pageCount: pageCount(facts.pages),
    keywords: joined(facts.keywords),
    countries: joined(facts.countries),
  };
  return new Map(Object.entries(values).filter(([, value]) => value));
}
