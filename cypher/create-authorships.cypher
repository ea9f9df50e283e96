MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision, state: 'WRITING'})
WITH true AS writable LIMIT 1
UNWIND $rows AS row
MATCH (paper) WHERE elementId(paper) = row[0]
UNWIND range(1, size(row[1])) AS place
MATCH (author) WHERE elementId(author) = row[1][place - 1]
CREATE (author)-[:WROTE {place: place}]->(paper)
