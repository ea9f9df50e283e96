// Holds the root's write lock until the transaction ends, so that names change hands one at a time.
MATCH (root:Citeloom)
SET root.lock = true
REMOVE root.lock
