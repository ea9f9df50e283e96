MATCH (j:CiteloomJob) WHERE NOT j.state IN ['QUEUED', 'RUNNING'] AND ($networks IS NULL OR j.network IN $networks)
WITH j ORDER BY j.createdAt, j.id
RETURN j.id AS id,
  COLLECT { MATCH (j)-[:MADE]->(a:Attachment) WHERE j.state = 'SUCCEEDED' RETURN a.key ORDER BY a.key } AS attachments
