LOAD CSV WITH HEADERS FROM $papers AS row
CREATE (p:Paper {revision: $revision, key: row.id, date: row.date, year: toInteger(left(row.date, 4)), title: row.title, abstract: row.abstract})
WITH p, split(row.author_ids, '; ') AS keys, split(row.authors, '; ') AS names
UNWIND range(0, size(keys) - 1) AS place
MERGE (a:Author {revision: $revision, key: keys[place]}) ON CREATE SET a.name = names[place]
CREATE (a)-[:WROTE {place: place + 1}]->(p);
LOAD CSV WITH HEADERS FROM $links AS row
WITH row WHERE row.citing <> row.cited
MATCH (citing:Paper {revision: $revision, key: row.citing}), (cited:Paper {revision: $revision, key: row.cited})
CREATE (citing)-[:CITES]->(cited);
MATCH (a:Author {revision: $revision}) WHERE a.key IS NOT NULL
WITH a, [(a)-[:WROTE]->(p) | [(p)<-[:CITES]-(c) | CASE WHEN c.year > p.year THEN c.year ELSE p.year END]] AS papers
SET a.history = [year IN range(1992, 2003) |
  reduce(h = 0, counts IN [[years IN papers | size([y IN years WHERE y <= year])]] |
    reduce(best = 0, count IN counts | CASE WHEN size([c IN counts WHERE c > best]) > best THEN best + 1 ELSE best END))];
