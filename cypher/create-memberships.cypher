MATCH (:Citeloom)-[:HOLDS]->(:Network {revision: $revision, state: 'WRITING'})
WITH true AS writable LIMIT 1
UNWIND $rows AS row
MATCH (member) WHERE elementId(member) = row[0]
MATCH (community) WHERE elementId(community) = row[1][0]
CREATE (member)-[:MEMBER_OF]->(community)
