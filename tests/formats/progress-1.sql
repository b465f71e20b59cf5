BEGIN TRANSACTION;
CREATE TABLE events (
    id INTEGER PRIMARY KEY, sitting TEXT NOT NULL REFERENCES sittings, at REAL NOT NULL,
    action TEXT NOT NULL, blank TEXT NOT NULL, text TEXT NOT NULL, verdict TEXT NOT NULL,
    mistakes TEXT NOT NULL, feedback TEXT NOT NULL, skill TEXT NOT NULL, evidence TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,'497287d4f6aad08b',1798891200.0,'answer','dolomite.recall','3/10','correct','','','recall','unaided');
INSERT INTO "events" VALUES(2,'497287d4f6aad08b',1798891200.0,'finish','','solved','','','','','');
INSERT INTO "events" VALUES(3,'0a5b2e2fc473bc9c',1798891200.0,'answer','dolomite.recall','4/11','correct','','','recall','unaided');
INSERT INTO "events" VALUES(4,'0a5b2e2fc473bc9c',1798891200.0,'finish','','solved','','','','','');
INSERT INTO "events" VALUES(5,'91913dae2fd88b14',1798891200.0,'answer','dolomite.recall','5/12','correct','','','recall','unaided');
INSERT INTO "events" VALUES(6,'91913dae2fd88b14',1798891200.0,'finish','','solved','','','','','');
INSERT INTO "events" VALUES(7,'1bb96538570cad3d',1798891200.0,'answer','spam.precision','0.11','wrong','','That matches no mistake that handscore knows. A hint may show where it went astray.','precision','missed');
INSERT INTO "events" VALUES(8,'1bb96538570cad3d',1798891200.0,'answer','spam.precision','0.62','correct','','The value is exactly halfway, so 0.62 and 0.63 are both right. scikit-learn prints 0.62: it rounds a binary float, and an exact half to the even digit.','precision','');
INSERT INTO "events" VALUES(9,'1bb96538570cad3d',1798891200.0,'answer','spam.recall','0.83','correct','','','recall','unaided');
INSERT INTO "events" VALUES(10,'1bb96538570cad3d',1798891200.0,'answer','spam.recall','0.83','correct','','','recall','');
INSERT INTO "events" VALUES(11,'1bb96538570cad3d',1798891200.0,'answer','wanted.precision','0.11','wrong','','That matches no mistake that handscore knows. A hint may show where it went astray.','precision','missed');
INSERT INTO "events" VALUES(12,'1bb96538570cad3d',1798891200.0,'answer','wanted.precision','0.92','correct','','','precision','');
INSERT INTO "events" VALUES(13,'1bb96538570cad3d',1798891200.0,'answer','wanted.recall','0.79','correct','','','recall','unaided');
INSERT INTO "events" VALUES(14,'1bb96538570cad3d',1798891200.0,'answer','wanted.recall','0.79','correct','','','recall','');
INSERT INTO "events" VALUES(15,'1bb96538570cad3d',1798891200.0,'finish','','solved','','','','','');
INSERT INTO "events" VALUES(16,'62091323ee44af19',1798891200.0,'answer','dolomite.fp','7','wrong','fp-fn-swapped wrong-class','That counts the misses, FN. FP counts the samples called dolomite that are really sandstone. (It also fits if you answered for another class.)','fp-fn','missed');
INSERT INTO "events" VALUES(17,'62091323ee44af19',1798891200.0,'hint','dolomite.fp','','','','','fp-fn','');
INSERT INTO "events" VALUES(18,'62091323ee44af19',1798891200.0,'answer','dolomite.fp','1','correct','','','fp-fn','');
INSERT INTO "events" VALUES(19,'62091323ee44af19',1798891200.0,'draft','dolomite.fn','3+','','','','','');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','light');
CREATE TABLE sittings (
    id TEXT PRIMARY KEY, source TEXT NOT NULL, exercise_id TEXT NOT NULL, title TEXT NOT NULL,
    fingerprint TEXT NOT NULL, expose TEXT NOT NULL, support TEXT NOT NULL, exercise TEXT NOT NULL
);
INSERT INTO "sittings" VALUES('497287d4f6aad08b','file','','Test','5cbac2baf56dde48','','{}','{"format":1,"kind":"report","title":"Test","labels":["dolomite","sandstone"],"matrix":[[3,7],[1,54]],"ask":["dolomite.recall"]}');
INSERT INTO "sittings" VALUES('0a5b2e2fc473bc9c','file','','Test','de735d2394230622','','{}','{"format":1,"kind":"report","title":"Test","labels":["dolomite","sandstone"],"matrix":[[4,7],[1,54]],"ask":["dolomite.recall"]}');
INSERT INTO "sittings" VALUES('91913dae2fd88b14','file','','Test','745d55ce1cb93ba8','','{}','{"format":1,"kind":"report","title":"Test","labels":["dolomite","sandstone"],"matrix":[[5,7],[1,54]],"ask":["dolomite.recall"]}');
INSERT INTO "sittings" VALUES('1bb96538570cad3d','course','halfway','Exactly halfway','9bb8ae420884da0a','','{}','{"format":1,"kind":"report","id":"halfway","title":"Exactly halfway","story":"A spam filter, with its calls already counted in a matrix. One score lands exactly between two roundings. Round it either way, and see what scikit-learn does.","credit":"Synthetic data.","noun":"email","labels":["spam","wanted"],"matrix":[[5,1],[3,11]],"ask":["precision","recall"]}');
INSERT INTO "sittings" VALUES('62091323ee44af19','drill','','Left half done','b031d209d88fc0ac','','{"given":{"dolomite.tp":"24"},"reason":"Practice."}','{"format":1,"kind":"report","title":"Left half done","labels":["dolomite","sandstone"],"matrix":[[24,7],[1,54]],"ask":["tp","fp","fn"]}');
CREATE INDEX events_by_sitting ON events (sitting);
CREATE TRIGGER sittings_no_update BEFORE update ON sittings BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER sittings_no_delete BEFORE delete ON sittings BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER events_no_update BEFORE update ON events BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE delete ON events BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
COMMIT;
PRAGMA user_version = 1;
