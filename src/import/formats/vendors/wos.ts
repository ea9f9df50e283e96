import { deburr } from 'es-toolkit';
import type { SourceAuthor } from '../../record';
import { author, orcidIn } from '../recordParts';
import { itemsOf, type Texts, type Vendor } from '../vendor';

type Extra = 'orcids' | 'researcherIds' | 'note';

export const wos: Vendor<Extra> = {
  key: 'wos',
  name: 'Web of Science',
  referencesAdvice:
    'In Web of Science, export a plain text, tab-delimited or BibTeX file, with the record content "Full Record and Cited References".',
  headers: [['PT', 'AU', 'TI'], ['PT', 'UT'], ['UT', 'TI'], ['UT (Unique WOS ID)'], ['UT (Unique ID)']],
  wholeId: /^(?!WOS:.{0,14}$)\w+:./,
  fields: {
    id: ['UT', 'UT (Unique WOS ID)', 'UT (Unique ID)', 'Unique-ID', 'accession'],
    doi: ['DI'],
    title: ['TI', 'Article Title'],
    abstract: ['AB'],
    year: ['PY', 'Publication Year'],
    date: ['PD', 'Publication Date'],
    earlyDate: ['EA', 'Early Access Date'],
    authors: ['AF', 'Author Full Names', 'AU', 'Authors'],
    orcids: ['OI', 'ORCIDs', 'ORCID-Numbers'],
    researcherIds: ['RI', 'Researcher Ids', 'ResearcherID-Numbers'],
    journal: ['SO', 'Source Title'],
    volume: ['VL'],
    page: ['BP', 'Start Page', 'pages', 'AR', 'Article Number'],
    lastPage: ['EP', 'End Page'],
    pageCount: ['PG', 'Number of Pages'],
    documentType: ['DT'],
    subjects: ['WC', 'WoS Categories', 'Web-of-Science-Categories', 'SC', 'Research Areas'],
    keywords: ['DE', 'Author Keywords', 'keywords', 'ID', 'Keywords Plus'],
    addresses: ['C1', 'Addresses', 'affiliation', 'RP', 'Reprint Addresses'],
    timesCited: ['TC', 'Times Cited, WoS Core', 'Times-Cited'],
    references: ['CR', 'Cited References'],
    note: ['note'],
  },
  tidy: ({ id, timesCited, note }) => ({
    // Older exports have the same numbers under the former name.
    id: id.replace(/^ISI:/, 'WOS:'),
    timesCited:
      timesCited || (/Times Cited in Web of Science Core Collection:\s*(\d+)/.exec(note)?.[1] ?? ''),
  }),
  authors,
  references: (text) => itemsOf(text, text.includes('\n') ? '\n' : '; '),
};

/** The family name and the first given name or initial. */
function nameParts(name: string): string[] {
  const [family, given = ''] = deburr(name).split(',');
  const first = /^[A-Z]{2,3}$/.test(given.trim())
    ? given.trim()[0]
    : (/\p{L}[\p{L}-]*/u.exec(given)?.[0] ?? '');
  return [family, first].map((part) => part.toLowerCase().replace(/\P{L}/gu, ''));
}

/** Ids come as "Name/id" for some authors only, and in the spelling of the author's own profile. */
function authors(texts: Texts<Extra>): SourceAuthor[] {
  const names = itemsOf(texts.authors);
  const parts = texts.orcids || texts.researcherIds ? names.map(nameParts) : [];
  const idsIn = (list: string) => {
    const ids: string[] = [];
    for (const [name, id] of itemsOf(list)
      .sort()
      .map((item) => item.split('/'))) {
      const [family, given] = nameParts(name);
      const fits = (other: string) => other === given || other === given[0] || other[0] === given;
      const owners = parts.flatMap((own, at) => (own[0] === family && fits(own[1]) ? [at] : []));
      if (owners.length === 1) ids[owners[0]] ??= id?.trim();
    }
    return ids;
  };
  const [orcids, researcherIds] = [idsIn(texts.orcids), idsIn(texts.researcherIds)];
  return names.flatMap((name, at) =>
    author(name, { orcid: orcidIn(orcids[at] ?? ''), researcherId: researcherIds[at] }),
  );
}
