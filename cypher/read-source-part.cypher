MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision})-[:READ]->(s:Source {digest: $digest, part: $part})
RETURN s.bytes AS value
