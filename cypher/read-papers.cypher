UNWIND $keys AS wanted
MATCH (p:Paper {revision: wanted[0], key: wanted[1]})
RETURN p {
  .revision, .key, .position, .title, .abstract, .doi, .journal, .date, .year, .citationCount, .reportedCitationCount,
  community: [(p)-[:MEMBER_OF]->(c) | c.key][0],
  authors: COLLECT { MATCH (p)<-[w:WROTE]-(a) RETURN a.key ORDER BY w.place }
} AS value
