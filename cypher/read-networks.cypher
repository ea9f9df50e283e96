MATCH (:Citeloom)-[:HOLDS]->(n:Network {state: 'CURRENT'})
RETURN properties(n) AS value ORDER BY n.name
