import { author, orcidIn } from '../recordParts';
import { itemsOf, type Vendor } from '../vendor';

export const medline: Vendor = {
  key: 'pubmed',
  name: 'MEDLINE',
  referencesAdvice:
    'PubMed exports no references. Add an export of the same papers from Web of Science, Scopus or OpenAlex.',
  fields: {
    id: ['PMID'],
    doi: ['AID', 'LID'],
    title: ['TI', 'BTI'],
    abstract: ['AB'],
    date: ['DP'],
    authors: ['FAU', 'AU'],
    journal: ['JT'],
    volume: ['VI'],
    page: ['PG'],
    documentType: ['PT'],
    subjects: ['MH'],
    keywords: ['OT', 'MH'],
    addresses: ['AD'],
  },
  tidy: ({ doi, subjects, keywords }) => ({
    doi: /(\S+)\s+\[doi\]/.exec(doi)?.[1] ?? '',
    // A star marks a main subject, and a qualifier follows a slash.
    subjects: (itemsOf(subjects).find((subject) => subject.includes('*')) ?? subjects).replace(
      /\*|\/.*/gs,
      '',
    ),
    keywords: keywords.replaceAll('*', ''),
  }),
  authors: (texts) =>
    itemsOf(texts.authors).flatMap((item) => author(item.split('|')[0], { orcid: orcidIn(item) })),
};
