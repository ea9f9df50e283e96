MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision})-[:READ]->(s:Source)
RETURN s.digest AS digest, s.file AS file, count(*) AS parts ORDER BY digest
