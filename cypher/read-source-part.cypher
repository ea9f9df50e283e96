MATCH (:Citeloom)-[:HOLDS]->(n) WHERE coalesce(n.revision, n.id) = $holder
MATCH (n)-[:READ]->(s:Source {digest: $digest, part: $part})
RETURN s.bytes AS value
