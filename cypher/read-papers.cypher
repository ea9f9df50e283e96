UNWIND $keys AS key
MATCH (p:Paper {revision: $revision, key: key})
RETURN p {
  .key, .position, .title, .abstract, .doi, .journal, .date, .year, .citationCount, .reportedCitationCount,
  community: [(p)-[:MEMBER_OF]->(c) | c.key][0],
  authors: COLLECT { MATCH (p)<-[w:WROTE]-(a) RETURN a.key ORDER BY w.place }
} AS value
