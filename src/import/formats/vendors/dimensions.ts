import { codedReference } from '../recordParts';
import { itemsOf, type Vendor } from '../vendor';

export const dimensions: Vendor = {
  key: 'dimensions',
  name: 'Dimensions',
  referencesAdvice: 'In Dimensions, choose "Export for bibliometric mapping".',
  headers: [
    ['Publication ID', 'PubYear'],
    ['Publication ID', 'Times cited', 'Source title'],
  ],
  fields: {
    id: ['Publication ID'],
    year: ['PubYear'],
    date: ['Publication date'],
    authors: ['Authors'],
    journal: ['Source title', 'Source title/Anthology title'],
    page: ['Pagination'],
    documentType: ['Publication Type'],
    subjects: ['Fields of Research (ANZSRC 2020)', 'Fields of Study'],
    keywords: ['MeSH terms'],
    countries: [
      'Authors Affiliations - Country of Research organization',
      'Country of Research organization',
      'Country of standardized research organization',
    ],
    timesCited: ['Times cited'],
    references: ['Cited references'],
  },
  tidy: ({ subjects }) => ({ subjects: subjects.replace(/^\d+ /, '') }),
  references: (text) =>
    text.includes('|') ? itemsOf(text, /(?<=\|\d*\]?);\s*(?=\[)/).map(reference) : itemsOf(text),
};

/** The publication's id, or else the reference as Web of Science writes it. */
function reference(text: string): string {
  const [authors, , journal, year, volume, , pages, doi, id] = text
    .split('|')
    .map((part) => part.replace(/^\[+|\]+$/g, '').trim());
  if (id) return id;
  const [family, given = ''] = authors.split(/[;\]]/)[0].split(',');
  const name = `${family} ${given.match(/\p{Lu}/gu)?.join('') ?? ''}`.trim();
  return codedReference({ name, year, journal, volume, page: pages?.split('-')[0], doi });
}
