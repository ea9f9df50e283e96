// The lock comes before the test, so of two changes that race, the second sees the first.
MATCH (j:CiteloomJob {id: $id})
SET j.lock = true
REMOVE j.lock
WITH j WHERE j.state IN ['QUEUED', 'RUNNING'] AND j.run = coalesce($run, j.run)
SET j += $changes, j.savedAt = timestamp()
RETURN j.id AS id
