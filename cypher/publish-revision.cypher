MATCH (:Citeloom)-[:HOLDS]->(n:Network {revision: $revision, state: 'WRITING'})
SET n.state = 'CURRENT'
RETURN n.revision AS revision
