UNWIND $rows AS row
CREATE (c:Community)
SET c = row, c.revision = $revision
RETURN collect(elementId(c)) AS ids
