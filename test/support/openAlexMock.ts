import { once } from 'node:events';
import { createServer } from 'node:http';
import { pick } from 'es-toolkit';

const asUrl = (id) => `https://openalex.org/${id}`;
const FIELDS =
  `id doi title display_name publication_year publication_date type primary_location biblio primary_topic
  keywords cited_by_count authorships referenced_works abstract_inverted_index works_count orcid`.split(
    /\s+/,
  );

/** A made-up work. Ids are short, such as 'W1' and 'A1'. */
export function mockWork(id, { year = 2010, authors = ['A1'], cites = [], title = `Work ${id}` } = {}) {
  return {
    id: asUrl(id),
    title,
    publication_year: year,
    authorships: authors.map((author) => ({
      author: { id: asUrl(author), display_name: `Author ${author}` },
    })),
    referenced_works: cites.map(asUrl),
  };
}

const hasAuthor = (authorships, id) => authorships.some(({ author }) => author.id === asUrl(id));
const FILTERS = {
  'authorships.author.id': (work, id) => hasAuthor(work.authorships.slice(0, 100), id),
  cites: (work, id, merged) =>
    work.referenced_works.some((url) => (merged[url.split('/').pop()] ?? url.split('/').pop()) === id),
  publication_year: (work, year) => work.publication_year === Number(year),
};

/**
 * The OpenAlex API on loopback, by its documented rules. `orcids` maps an ORCID to an author id, and `merged` an
 * old id to its survivor. Change `budget` (paid requests left) or `intercept` (gives [status, body], or 'drop') at will.
 */
export async function startOpenAlexMock({ works, orcids = {}, merged = {}, apiKey = undefined }) {
  const mock = { url: '', requests: [], paid: 0, budget: 10_000, intercept: undefined, close: undefined };
  const refuse = (message) => [400, { error: 'Invalid query parameters error.', message }];
  const shown = (entity, query) =>
    query.has('select') ? pick(entity, query.get('select').split(',')) : entity;
  const withCitations = (work) => ({
    cited_by_count: works.filter(({ referenced_works }) => referenced_works.includes(work.id)).length,
    ...work,
  });

  function list(query) {
    if (mock.budget <= 0) return [429, { message: 'Rate limit exceeded' }];
    mock.budget--;
    mock.paid++;
    const size = Number(query.get('per_page') ?? 25);
    if (size > 100) return refuse('per_page must be at most 100.');
    let found = works.filter(({ title }) =>
      title.toLowerCase().includes(query.get('search')?.toLowerCase() ?? ''),
    );
    for (const clause of query.get('filter')?.split(',') ?? []) {
      const [, field, not, alternatives] = /^([^:]*):?(!?)(.*)/.exec(clause);
      const values = alternatives.split('|');
      if (!FILTERS[field]) return refuse(`Unknown filter field: ${field}`);
      if (values.length > 100) return refuse('A filter takes at most 100 values.');
      found = found.filter(
        (work) => values.some((value) => FILTERS[field](work, value, merged)) !== Boolean(not),
      );
    }
    const cursor = query.get('cursor');
    const from = cursor && cursor !== '*' ? Number(/^\+(\d+)==$/.exec(cursor)?.[1]) : 0;
    if (Number.isNaN(from)) return refuse('Invalid cursor value');
    const results = found
      .slice(from, from + size)
      .map((work) => shown({ ...withCitations(work), authorships: work.authorships.slice(0, 100) }, query));
    const next_cursor = cursor && results.length > 0 ? `+${from + size}==` : null;
    return [200, { meta: { count: found.length, next_cursor }, results }];
  }

  function answer({ url, headers }) {
    const { pathname, search, searchParams: query } = new URL(url, mock.url);
    const [, kind, key] = pathname.split('/');
    if (url.length > 4094) return refuse('The URL is too long.');
    if (apiKey && headers.authorization !== `Bearer ${apiKey}`) return [401, { message: 'Invalid API key' }];
    if (
      query
        .get('select')
        ?.split(',')
        .some((field) => !FIELDS.includes(field))
    )
      return refuse('Invalid select field');
    if (pathname === '/works') return list(query);
    if (merged[key]) return [301, {}, { location: `/${kind}/${merged[key]}${search}` }];
    const id = orcids[key?.replace(/^orcid:/, '')] ?? key;
    const work = kind === 'works' && works.find((each) => each.id === asUrl(id));
    if (work) return [200, shown(withCitations(work), query)];
    const works_count = works.filter(({ authorships }) => hasAuthor(authorships, id)).length;
    return kind === 'authors' && works_count
      ? [200, shown({ id: asUrl(id), works_count }, query)]
      : [404, {}];
  }

  const server = createServer((request, response) => {
    mock.requests.push(request.url);
    const reply = mock.intercept?.(request.url) ?? answer(request);
    if (reply === 'drop') return request.socket.destroy();
    const [status, body, headers] = reply;
    response.writeHead(status, {
      'x-ratelimit-remaining': mock.budget,
      'x-ratelimit-reset': 3600,
      ...headers,
    });
    return response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mock.url = `http://127.0.0.1:${server.address().port}`;
  mock.close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return mock;
}
