MATCH (:Citeloom)-[:HOLDS]->(u:Upload)
RETURN u.id AS id, timestamp() - u.uploadedAt AS age
