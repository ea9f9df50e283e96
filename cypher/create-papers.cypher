MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision, state: 'WRITING'})
WITH true AS writable LIMIT 1
UNWIND $rows AS row
CREATE (p:Paper)
SET p = row, p.revision = $revision
RETURN collect(elementId(p)) AS ids
