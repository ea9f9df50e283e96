MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision, state: 'WRITING'})
WITH true AS writable LIMIT 1
UNWIND $rows AS row
MATCH (citing) WHERE elementId(citing) = row[0]
UNWIND row[1] AS id
MATCH (cited) WHERE elementId(cited) = id
CREATE (citing)-[:CITES]->(cited)
