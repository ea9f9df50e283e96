MATCH (:Citeloom)-[:HOLDS]->(n:Network {name: $name, state: 'CURRENT'})
SET n.state = 'RETIRED'
RETURN n.revision AS revision
