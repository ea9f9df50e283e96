MATCH (:Citeloom)-[:HOLDS]->(n:Network {revision: $revision})
CREATE (n)-[:READ]->(:Source {digest: $digest, file: $file, part: $part, bytes: $bytes})
