MATCH (root:Citeloom)
CREATE (root)-[:HOLDS]->(n:Network)
SET n = $network, n.state = 'WRITING'
