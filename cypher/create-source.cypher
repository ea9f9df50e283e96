MATCH (:Citeloom)-[:HOLDS]->(n) WHERE coalesce(n.revision, n.id) = $holder
CREATE (n)-[:READ]->(:Source {digest: $digest, file: $file, part: $part, bytes: $bytes})
