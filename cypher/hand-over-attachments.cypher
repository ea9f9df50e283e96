// A restore holds each attachment under the id of its job and its key, until that job exists.
MATCH (:CiteloomJob {id: $from})-[held:MADE]->(a:Attachment)
WITH held, a, left(a.key, 36) AS id WHERE id IN $to
MATCH (j:CiteloomJob {id: id})
CREATE (j)-[:MADE]->(a)
SET a.key = substring(a.key, 36)
DELETE held
