MATCH (:Citeloom)-[:HOLDS]->(n) WHERE coalesce(n.revision, n.id) = $holder
MATCH (n)-[:READ]->(s:Source)
RETURN s.digest AS digest, s.file AS file, count(*) AS parts ORDER BY digest
