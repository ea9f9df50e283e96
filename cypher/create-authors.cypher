MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision, state: 'WRITING'})
WITH true AS writable LIMIT 1
UNWIND $rows AS row
CREATE (a:Author)
SET a = row, a.revision = $revision
RETURN collect(elementId(a)) AS ids
