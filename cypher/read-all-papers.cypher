MATCH (p:Paper {revision: $revision}) WHERE p.key IS NOT NULL
RETURN properties(p) AS properties,
  [(p)-[:MEMBER_OF]->(c) | c.key][0] AS community,
  [(p)-[:CITES]->(cited) | cited.position] AS references,
  COLLECT { MATCH (p)<-[w:WROTE]-(a) RETURN a.position ORDER BY w.place } AS authors
