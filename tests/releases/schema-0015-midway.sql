BEGIN TRANSACTION;
CREATE TABLE agents (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	is_manager BOOLEAN NOT NULL, 
	slack_user TEXT, 
	created_at DATETIME NOT NULL, is_approver BOOLEAN DEFAULT 0 NOT NULL, password_hash TEXT, is_removed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_agents PRIMARY KEY (id), 
	CONSTRAINT uq_agents_slack_user UNIQUE (slack_user)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0015');
CREATE TABLE approvals (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	conversation_id TEXT NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	order_id TEXT, 
	order_name TEXT, 
	identity JSON, 
	items JSON NOT NULL, 
	reason TEXT NOT NULL, 
	address JSON, 
	amount VARCHAR(40), 
	currency TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	checks JSON NOT NULL, 
	refunded VARCHAR(40) NOT NULL, 
	refundable VARCHAR(40) NOT NULL, 
	checked_at DATETIME NOT NULL, 
	stage VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	approver_id INTEGER, 
	history JSON NOT NULL, 
	started_at DATETIME, 
	ended_at DATETIME, slots JSON DEFAULT '{}' NOT NULL, raised_by TEXT, followed_by INTEGER, is_follow_up BOOLEAN DEFAULT 0 NOT NULL, fee VARCHAR(40), full_amount VARCHAR(40), explanation TEXT DEFAULT '' NOT NULL, label TEXT DEFAULT '' NOT NULL, later_words JSON DEFAULT '[]' NOT NULL, is_withdrawn BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_approvals PRIMARY KEY (id), 
	CONSTRAINT fk_approvals_approver_id FOREIGN KEY(approver_id) REFERENCES agents (id), 
	CONSTRAINT fk_approvals_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT uq_approvals_key UNIQUE ("key")
);
INSERT INTO "approvals" VALUES(1,'d7a7e9446c342e101014e3478e3e552c','be3d5c6ecce593937091c46d','refund','action_refund','1040','#1040','{"email": "order1040@example.com", "proof": "matched", "customer": ""}','[{"id": "1", "name": "Supper Bowls - Oat", "quantity": 1, "price": "72.00"}]','they are chipped','null','72.00','USD','2027-01-02 14:24:54.985535','[{"name": "Ownership", "passed": true, "detail": "the order is the shopper''s", "binding": true}, {"name": "State", "passed": true, "detail": "shipped", "binding": true}, {"name": "Items", "passed": true, "detail": "not yet refunded", "binding": true}, {"name": "Return window", "passed": true, "detail": "28 of 30 days since shipping", "binding": false}, {"name": "Final sale", "passed": true, "detail": "none of the items", "binding": false}, {"name": "Earlier refunds", "passed": false, "detail": "$22.00 names no item, and may have been for these", "binding": false}, {"name": "Amount", "passed": true, "detail": "$72.00 is refundable; $22.00 has been refunded", "binding": true}]','22.00','72.00','2027-01-02 14:24:54.979332','pending',1,'',NULL,'[]',NULL,NULL,'{}',NULL,NULL,0,NULL,NULL,'','','[]',0);
CREATE TABLE attachments (
	id TEXT NOT NULL, 
	conversation_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	media_type TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (id), 
	CONSTRAINT fk_attachments_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE chat_links (
	token_hash TEXT NOT NULL, 
	conversation_id TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_chat_links PRIMARY KEY (token_hash), 
	CONSTRAINT fk_chat_links_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE claims (
	order_id TEXT NOT NULL, 
	line_id TEXT NOT NULL, 
	approval_id INTEGER NOT NULL, 
	CONSTRAINT pk_claims PRIMARY KEY (order_id, line_id), 
	CONSTRAINT fk_claims_approval_id FOREIGN KEY(approval_id) REFERENCES approvals (id) ON DELETE CASCADE
);
INSERT INTO "claims" VALUES('1040','1',1);
CREATE TABLE conversations (
	id TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	agent_id INTEGER, 
	last_seq INTEGER NOT NULL, 
	memory JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, visitor TEXT, blocked_at DATETIME, owed_since DATETIME, email TEXT, seen_seq INTEGER DEFAULT '0' NOT NULL, unseen_since DATETIME, identity JSON, order_summary TEXT, rating INTEGER, outcome VARCHAR(32), reason TEXT, intent TEXT, risk VARCHAR(32), cost DOUBLE DEFAULT '0' NOT NULL, is_sample BOOLEAN DEFAULT 0 NOT NULL, is_erased BOOLEAN DEFAULT 0 NOT NULL, email_is_doubted BOOLEAN DEFAULT 0 NOT NULL, declines_mail BOOLEAN DEFAULT 0 NOT NULL, looked_up JSON, action_memory JSON DEFAULT '{}' NOT NULL, medium VARCHAR(32) DEFAULT 'chat' NOT NULL, subject TEXT, sender_name TEXT, mail_fault TEXT, shown JSON DEFAULT '{}' NOT NULL, summary TEXT, summary_seq INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id), 
	CONSTRAINT fk_conversations_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id)
);
INSERT INTO "conversations" VALUES('5ca3a6ac5082dc9d522a948d','6c742448eec645d50cd5064825ffc10d6c623708347abacdb2cca027d0d5745f','bot',NULL,4,'{"product": null, "offered": [], "asked_back": 1, "order_number": "1041", "email": null, "finding_order": true, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:49.495316','2027-01-02 14:24:50.571579',NULL,NULL,NULL,NULL,3,NULL,NULL,NULL,NULL,'abandoned',NULL,'order_status','medium',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('dcb09352ff069ec37a4cfc7b','d4b1fbd7427a8715f3937d35cdfab6eaca153cd9cef683285a7f0c36f1cd6f2d','bot',NULL,2,'{"product": null, "offered": [], "asked_back": 1, "order_number": null, "email": null, "finding_order": true, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": true, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:50.589530','2027-01-02 14:24:51.725544',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'abandoned',NULL,'damaged_missing','high',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('397598fb823bf5bd309d561f','113bb53dd7834bde92d669a3b220e79907ba07404d8706e4fad5ee522de741ad','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": null, "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "refund", "intent": "refund", "number": null, "email": null, "picks": [], "wanted": "", "reason": "", "address": null, "asked": "order", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:51.737464','2027-01-02 14:24:51.869453',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('965936254f5d18b743a2283b','641f996ca39b29c727d8f297b3ac5efd965ae2ebdc753ae02d55c859b7184a75','waiting',NULL,6,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1042", "email": "order1042@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "refund", "intent": "refund", "number": "#1042", "email": "order1042@example.com", "picks": [[{"words": "the coffee", "edit": "item", "count": null}]], "wanted": "", "reason": "", "address": null, "asked": "quantity", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:51.901733','2027-01-02 14:24:52.307725',NULL,NULL,NULL,'order1042@example.com',5,NULL,NULL,'Order #1042 (shipped, $153.00 paid: Heron Gooseneck Kettle - Black, House Blend Coffee - Whole bean)  ·  order1042@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,'{"order": {"name": "#1042", "email": "order1042@example.com", "progress": "shipped", "shipped_at": "2026-12-15T15:00:00Z", "known_at": "2027-01-02T14:24:23.144428Z", "id": "1042", "customer": null, "currency": "USD", "paid": "153.00", "refunded": "0", "lines": [{"id": "1", "name": "Heron Gooseneck Kettle - Black", "sku": "WF-105-BLA", "quantity": 1, "price": "119.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "House Blend Coffee - Whole bean", "sku": "WF-109-WHO", "quantity": 2, "price": "17.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-14T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-15T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1042@example.com", "proof": "matched", "customer": ""}, "key": "37cac735692e4e198e5abbf7d510bc54"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('981de8b55b255b57801588e9','1e4494a3e104f4ee07b612dacf3dddc966a8ba7d167967e840d8ba7253e6c7f5','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1038", "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "return", "intent": "return_exchange", "number": "#1038", "email": null, "picks": [], "wanted": "", "reason": "", "address": null, "asked": "items", "stalls": 0, "shown": "", "terms": "", "item_buttons": ["Hearth Dutch Oven - Paprika", "Beech Spoon Set"], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:52.321707','2027-01-02 14:24:52.412669',NULL,NULL,NULL,'order1038@example.com',1,NULL,'{"email": "order1038@example.com", "proof": "code", "customer": "", "until": "2126-12-09T14:24:52.322619+00:00"}','Order #1038 (shipped, $215.00 paid: Hearth Dutch Oven - Paprika, Beech Spoon Set)  ·  order1038@example.com: Entered a code sent to that email',NULL,'handed_off','high_risk','return_exchange','high',0.0,0,0,0,0,'{"order": {"name": "#1038", "email": "order1038@example.com", "progress": "shipped", "shipped_at": "2026-11-23T15:00:00Z", "known_at": "2027-01-02T14:24:23.144428Z", "id": "1038", "customer": null, "currency": "USD", "paid": "215.00", "refunded": "0", "lines": [{"id": "1", "name": "Hearth Dutch Oven - Paprika", "sku": "WF-112-PAP", "quantity": 1, "price": "189.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "Beech Spoon Set", "sku": "WF-118", "quantity": 1, "price": "26.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-11-21T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-11-23T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1038@example.com", "proof": "code", "customer": ""}, "key": "5980f9ed84047a0f26a5f3bec90feda4"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('d4a84d43634f11d86e8d5db1','2ab09b6093e4c063ee8991c2d6954aa4dcf3424da7c22e770ce5b89c8c4794ac','waiting',NULL,4,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1041", "email": "order1041@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "exchange", "intent": "return_exchange", "number": "#1041", "email": "order1041@example.com", "picks": [[{"words": "the knife", "edit": "item", "count": null}]], "wanted": "", "reason": "", "address": null, "asked": "wanted", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:52.425930','2027-01-02 14:24:52.714725',NULL,NULL,NULL,'order1041@example.com',3,NULL,NULL,'Order #1041 (shipped, $128.00 paid: Kestrel Chef''s Knife)  ·  order1041@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','return_exchange','high',0.0,0,0,0,0,'{"order": {"name": "#1041", "email": "order1041@example.com", "progress": "shipped", "shipped_at": "2026-12-09T15:00:00Z", "known_at": "2027-01-02T14:24:23.144428Z", "id": "1041", "customer": null, "currency": "USD", "paid": "128.00", "refunded": "0", "lines": [{"id": "1", "name": "Kestrel Chef''s Knife", "sku": "WF-115", "quantity": 1, "price": "128.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-08T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-09T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1041@example.com", "proof": "matched", "customer": ""}, "key": "b28d3de95d44c42f5bb71980d4c3e7b9"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('40e1891e614478d470a0e213','92d3129f23f6572a52e802a817b2e716986d70eaf27bbf13549f74d9130ce0c5','waiting',NULL,4,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1046", "email": "order1046@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "cancel", "intent": "cancel", "number": "#1046", "email": "order1046@example.com", "picks": [], "wanted": "", "reason": "", "address": null, "asked": "reason", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:52.732449','2027-01-02 14:24:53.033381',NULL,NULL,NULL,'order1046@example.com',3,NULL,NULL,'Order #1046 (preparing, $61.50 paid: Pantry Jar - Medium)  ·  order1046@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','cancel','high',0.0,0,0,0,0,'{"order": {"name": "#1046", "email": "order1046@example.com", "progress": "preparing", "shipped_at": null, "known_at": "2027-01-02T14:24:23.144428Z", "id": "1046", "customer": null, "currency": "USD", "paid": "61.50", "refunded": "0", "lines": [{"id": "1", "name": "Pantry Jar - Medium", "sku": "WF-122-MED", "quantity": 3, "price": "18.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-22T10:00:00Z", "parcels": [], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1046@example.com", "proof": "matched", "customer": ""}, "key": "aee1d2cc45fd5d0d48fcce74d9d7809b"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('2bf47146e5d08602e884fad8','36f1cc978d2239bc8c5ed75d99e24c14ce65ff0f8be2cf17c8174f2427216136','waiting',NULL,8,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1043", "email": "order1043@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "refund", "intent": "refund", "number": "#1043", "email": "order1043@example.com", "picks": [[{"words": "everything", "edit": "all", "count": null}]], "wanted": "", "reason": "too slow", "address": null, "asked": "consent", "stalls": 0, "shown": "refund of everything, order #1043, \u201ctoo slow\u201d", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:53.047578','2027-01-02 14:24:53.615345',NULL,NULL,NULL,'order1043@example.com',7,NULL,NULL,'Order #1043 (partly shipped, $77.50 paid: Harbor Teapot - Sage, Orchard Breakfast Tea)  ·  order1043@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,'{"order": {"name": "#1043", "email": "order1043@example.com", "progress": "partly_shipped", "shipped_at": null, "known_at": "2027-01-02T14:24:23.144428Z", "id": "1043", "customer": null, "currency": "USD", "paid": "77.50", "refunded": "0", "lines": [{"id": "1", "name": "Harbor Teapot - Sage", "sku": "WF-104-SAG", "quantity": 1, "price": "58.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "Orchard Breakfast Tea", "sku": "WF-110", "quantity": 1, "price": "12.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-16T10:00:00Z", "parcels": [], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1043@example.com", "proof": "matched", "customer": ""}, "key": "970071261dcbd9d9b2f3bca28dd95459"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('b4e4c94d4776fc385b320898','fd78b9545edfab3774a96505a1345b07d9f0774a3bc9ba1aa78a57676eadbf5c','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1047", "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "address_change", "intent": "address_change", "number": "#1047", "email": null, "picks": [], "wanted": "", "reason": "", "address": null, "asked": "address", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 14:24:53.629513','2027-01-02 14:24:53.762950',NULL,NULL,NULL,'order1047@example.com',1,NULL,'{"email": "order1047@example.com", "proof": "code", "customer": "", "until": "2126-12-09T14:24:53.630385+00:00"}','Order #1047 (preparing, $116.00 paid: Millstone Hand Grinder, Drift Pour-Over Set)  ·  order1047@example.com: Entered a code sent to that email',NULL,'handed_off','high_risk','address_change','high',0.0,0,0,0,0,'{"order": {"name": "#1047", "email": "order1047@example.com", "progress": "preparing", "shipped_at": null, "known_at": "2027-01-02T14:24:23.144428Z", "id": "1047", "customer": null, "currency": "USD", "paid": "116.00", "refunded": "0", "lines": [{"id": "1", "name": "Millstone Hand Grinder", "sku": "WF-108", "quantity": 1, "price": "74.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "Drift Pour-Over Set", "sku": "WF-106", "quantity": 1, "price": "42.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-23T10:00:00Z", "parcels": [], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1047@example.com", "proof": "code", "customer": ""}, "key": "7342e93d91b2953fec7ab5dbbbd49d28"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('71fa52ab8474eafbf3b54851','ddf99b24c68f0fd043b977b4db63d002da402933ff88505c33f87a6fa23aeded','bot',NULL,4,'{"product": null, "offered": [], "asked_back": 0, "order_number": null, "email": "order1044@example.com", "finding_order": true, "refuted": null, "failed_lookups": 0, "wants_code": true, "code": {"email": "order1044@example.com", "digits": "504133", "expires": "2027-01-02T14:34:53.981927Z", "tries": 0}, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:53.777470','2027-01-02 14:24:54.005373',NULL,NULL,NULL,NULL,3,NULL,NULL,NULL,NULL,'abandoned',NULL,'order_status','medium',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('6bdbc24b1efbdc28c12ef531','8288238582a34098e1ef184c40c532c4bd03a78fb819198e5715aac900eefde2','bot',NULL,2,'{"product": null, "offered": ["chef", "bread"], "asked_back": 1, "order_number": null, "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:54.017468','2027-01-02 14:24:54.144030',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'abandoned',NULL,'price','low',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('e77c1b766761446fc5177576','942f728492249e098eb6cb86e3970747ff342ee9440e00210e487fafb6e0d90f','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": null, "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": {"name": "fitting_form", "slot": "size", "question": "Which size?", "request": {"kind": "custom", "intent": "fitting", "number": null, "email": null, "picks": [], "wanted": "", "reason": "Book a fitting.", "address": null, "asked": null, "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "stalls": 0}, "answers_an_agent": false}','2027-01-02 14:24:54.153604','2027-01-02 14:24:54.268795',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'handed_off','high_risk','fitting','high',0.0,0,0,0,0,NULL,'{"slots": {"requested_slot": "size"}, "buttons": {}}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('fb089786887ab45144cc4013','93902e62bda003b8c028339e37db2b6710f66ee0f9a0b8f5d0ddc0ec123fd927','bot',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": null, "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:54.283315','2027-01-02 14:24:54.402664',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'answered',NULL,'points','low',0.0,0,0,0,0,NULL,'{"slots": {"visits": 1}, "buttons": {"Yes": "/spend{\"points\": 120}", "Something else": "I want to talk to a person"}}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('be3d5c6ecce593937091c46d','dd6273e69acd175c5f9b281d6ec5e5cd3f7c307ca31850a0e62d8c19cacda9f8','waiting',NULL,8,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1040", "email": "order1040@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 14:24:54.417540','2027-01-02 14:24:54.988156',NULL,NULL,NULL,'order1040@example.com',7,NULL,NULL,'Order #1040 (shipped, $94.00 paid: Supper Bowls - Oat, Waffle Tea Towels - Sage)  ·  order1040@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,'{"order": {"name": "#1040", "email": "order1040@example.com", "progress": "shipped", "shipped_at": "2026-12-04T15:00:00Z", "known_at": "2027-01-02T14:24:23.144428Z", "id": "1040", "customer": null, "currency": "USD", "paid": "94.00", "refunded": "22.00", "lines": [{"id": "1", "name": "Supper Bowls - Oat", "sku": "WF-119-OAT", "quantity": 1, "price": "72.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "Waffle Tea Towels - Sage", "sku": "WF-124-SAG", "quantity": 1, "price": "22.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-03T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-04T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1040@example.com", "proof": "matched", "customer": ""}, "key": "ac6e53dddc0cbe125343acf9867ac316"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
CREATE TABLE corrections (
	passage TEXT NOT NULL, 
	product TEXT, 
	text TEXT NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_corrections PRIMARY KEY (passage)
);
CREATE TABLE embeddings (
	model TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT pk_embeddings PRIMARY KEY (model, digest)
);
INSERT INTO "embeddings" VALUES('all-MiniLM-L6-v2-1110a243','b914280f4f326a978ff3f1a9',X'66AC372A57A856A927AF2F96CC28E3A4A226F22ECF2B65A8B1AEB59EB1AD89AD2925561CDD20A20C1AAB5A26E02DA02CC722752BBA1FD72BB69F87AEDB08DAA49EA8CE26CD2B35A8B62C8B2AA7285E22ECA04AA835246220B32DB62067ACAB9FC1A1B1A435AC0AA96BA596AE172451215EA9210B452ABF2A86299E28FFA8652943A04DA824207BA9BBA5412ACEA27AA988AA36A6CBA621A8422BC6AC01A5F620B6ADE62740A45229E99E1DAB3F205625B7220FA62A174DA24CAAB1A0D3AC5CA854ADE224D2AC402E3DABF6A879AA35A8A7AA2C2A2A1E38A88014B8A9D1A45C2E3DB12FA83B2939AC7A26FEA6C12D482E82A6189D83AC8D2B34B07C233629000049A91D2ADC2775AA832A77AEF51CFEA800ADF021312518A803A9072C9B2A62A61C24C0254B9B95A860A90A2A4A22251C8E2CF4A7F82897A82723EF28F52D2628E422CA92DFACA72BEFA1F1AB9A1FF71E47AAFB2166A56B2845A7FCA0E928F62E6A2ACD988F2C4F22CA2C042C3FA5FF2B5E29222789283D253928E828108A4824FF26A1A1532A91A5F8A5C4A8FFAE03A8122EA49D4BA8AC1F97A4372920A961A6FF2768A5642673AC29AC8326EA2647A0EA2DD926ECA917AC9380D69E40A70080DA2A2D24811C6B2E83A94424341B9FACAFAD4D223A2604A4D62C6CA8A82896A8DDA44A2D22294FAD0BA43820B61F52A44AA2F32649A5B62CEDB051ACBB1D43AC562680222BA76C2CFF9A652871A163A8D49F1C236D2B0C2DD9AB65A8D82E8827FA23F02EED1CF22B3B29FFA841AAE126ECAE55AFE528102CC829D1A89029592CC83059AEB8AB732752A7B5A741A38727AF2D3824C7A50F273DA297AEE4AAE920C4A5F7AD0EAB412E3122DB28CE280E2C93A053A92D23689C262D782150A80080B52D922A80A0A72B3F24C522A62955AD37278F1CF6A46120C498872BDDADF9A9ACA3A39A3625619A3D29641B5B2E9AA949AB552C101BDC2EB425582E73A46D27132F182B13288FA453AE4A2EB0A86D2709A4AAAC7825E69C46ADBB2C6B1B019D1DA3B0276F24B22928281A2879A6562B3A229E9DDC2821AB55A740AFCFAC2329');
INSERT INTO "embeddings" VALUES('all-MiniLM-L6-v2-1110a243','06606585984b713cbccd4abc',X'3DAD9E2816AA4DA48BAC64249C2CA2AA2628822C782AA7A88BAF25A083AD26AE3026B10EE71DD7A43CAD6B22042D4D2C5F1F062B7F20892D4DA08EAA4821EAA4F5A89E2B772AC0A4FB26042C349AF9299314D19F2320D01E7A2E2A9FCCAD9BA265228AAA53AE52A62DA9BFB0EA29F09B00A4B823E429FC2A842C2B24ACA1E42956A0EFA4309924ABDDA91D290926ECAB7EAB4CABE2A12BAC3F287FAAB3A94A185AAAE395DCAB2E2BE4A421A857981EA8D524079AF92704A4B9AC63A7ABA1C62850AB4D293EADF42834AB1EAA29AE65A63EA2CA291E2C6898BA9C18AD16A406302DAF639FFA2C47AD102223A6582D1030DD1D961FC8AC182D23B0D326222A008062A5782AB2268EA9EC2CADAED988FEA9B7AA00248F2992A99DAA812ACC2246A37929FB1DD82ABAA9A714C1283A94940A641ADF9B9D1C3AA71525E826AF9CCF288124D09F87AE04282C24E8AC96AA88A33FABD52841A8DB2C54AAE2A31518DE2F332C57250E28461F9F2F45256AA6EE2CBF2CD425E42A341F79297B25B7900C27862BD1A477243821881FD5A5CDAFE8A0042D60A6699F4D1C8BA8662495A155A4B6A3E2270A290DA897AA352549A20E189B2D122BE3ACB3AAF124A6A850AB000017A1952BFAA59C2D61AA37A935ADE2A8F1AB8B1B9F9ECDABA6293BABF122A0A805A7212C8028C4ACE5A445A531296AA4E2A5B72C72A7592EFCB0E7AC5629D7AA202AF524B5A7412D4DA7DA1EB4A098A2C92B10A53E285B2EEEA86BA59E2F472A92252E2C4625542A279816A2D2A8DE247EACE1ADAB293D2C0B2C46A648258B2E522FE6AA759F262ABCA27E9E1FA87826D3274520D1A5D9289D1DE9AC1EA6B326DFA985ADB7AD742C3522A7199526482CC697B2A5721AAEA6C72A65A6BAA700800B2BD32CF7A61728A426DA12C92498ADDF29AF26B8A56AA5521C22293AAB8BA9EB214DA1441F65A47F2BADA4002D09AE9CAB022725A9492FA19D2630B2A63B22882D042FB725A4A6F6AE8B2B319E6A22DBAD4DA94AA8CA230FAE552DE327709C6DA0EE264B24249F5B2C1528C5A14228202B471E1825B8AB04AAEAAA90AB8D29');
CREATE TABLE gaps (
	id INTEGER NOT NULL, 
	product TEXT, 
	vector BLOB NOT NULL, 
	closed_at DATETIME, place TEXT, 
	CONSTRAINT pk_gaps PRIMARY KEY (id)
);
CREATE TABLE generations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document TEXT NOT NULL, 
	format TEXT NOT NULL, 
	live BOOLEAN NOT NULL, 
	fingerprints JSON NOT NULL, 
	created_at DATETIME NOT NULL
, fresh_until DATETIME, report JSON);
INSERT INTO "generations" VALUES(1,'orders.csv','Shopify orders',1,'{"order #1036": "bd33840cc3b14c49628dea53", "order #1037": "0047565c57c290366b162735", "order #1038": "08a7631992de4fb7f4ba660c", "order #1039": "7c737a56d957db4209bc4a26", "order #1040": "0b2a7c926f1cfbf7460d97d0", "order #1041": "5bc6c654a07f940c6a1e0454", "order #1042": "98905a5915e7ba804dd88c7c", "order #1043": "7138ab4ad95ee117a127dbb5", "order #1044": "c6e69f62992e44a84e8d4c21", "order #1045": "a973bc8fe7aaeef665c8fac4", "order #1046": "94850fbefc7446e0ca48a882", "order #1047": "d5a4cd1327bacf3e8f4724c7"}','2027-01-02 14:24:23.144428',NULL,'{"document": "orders.csv", "format": "Shopify orders", "products": 0, "variants": 0, "pages": 0, "orders": 12, "added": 12, "changed": 0, "removed": 0, "skipped": [], "embedded": 0, "notes": [], "changes": [], "extras": {}}');
INSERT INTO "generations" VALUES(2,'products.csv','product spreadsheet',1,'{"product chef": "08d48ed117ed7fa29d9d59b6", "product bread": "5e9ff03f7a0f4b8915ccb677"}','2027-01-02 14:24:23.174377',NULL,'{"document": "products.csv", "format": "product spreadsheet", "products": 2, "variants": 2, "pages": 0, "orders": 0, "added": 2, "changed": 0, "removed": 0, "skipped": [], "embedded": 2, "notes": [], "changes": [], "extras": {}}');
CREATE TABLE guesses (
	id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (id)
);
INSERT INTO "guesses" VALUES(1,'dd6174c9a0ed149c4b799ed1129ced7019293eb5db5f6270c907a3695640a44f','2027-01-02 14:24:54.006626');
CREATE TABLE handoffs (
	id INTEGER NOT NULL, 
	conversation_id TEXT NOT NULL, 
	turn_id INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	agent_id INTEGER, 
	created_at DATETIME NOT NULL, 
	taken_at DATETIME, 
	ended_at DATETIME, seq INTEGER DEFAULT '0' NOT NULL, gravity INTEGER DEFAULT '0' NOT NULL, is_held BOOLEAN DEFAULT 0 NOT NULL, nudges INTEGER DEFAULT '0' NOT NULL, nudged_at DATETIME, replied_at DATETIME, 
	CONSTRAINT pk_handoffs PRIMARY KEY (id), 
	CONSTRAINT fk_handoffs_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id), 
	CONSTRAINT fk_handoffs_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT fk_handoffs_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "handoffs" VALUES(1,'397598fb823bf5bd309d561f',4,'high_risk',NULL,'2027-01-02 14:24:51.880490',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(2,'965936254f5d18b743a2283b',5,'high_risk',NULL,'2027-01-02 14:24:52.026759',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(3,'981de8b55b255b57801588e9',8,'high_risk',NULL,'2027-01-02 14:24:52.415401',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(4,'d4a84d43634f11d86e8d5db1',9,'high_risk',NULL,'2027-01-02 14:24:52.547884',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(5,'40e1891e614478d470a0e213',11,'high_risk',NULL,'2027-01-02 14:24:52.869928',NULL,NULL,2,3,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(6,'2bf47146e5d08602e884fad8',13,'high_risk',NULL,'2027-01-02 14:24:53.196971',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(7,'b4e4c94d4776fc385b320898',17,'high_risk',NULL,'2027-01-02 14:24:53.769901',NULL,NULL,2,3,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(8,'e77c1b766761446fc5177576',21,'high_risk',NULL,'2027-01-02 14:24:54.271592',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(9,'be3d5c6ecce593937091c46d',23,'high_risk',NULL,'2027-01-02 14:24:54.555511',NULL,NULL,2,2,0,0,NULL,NULL);
CREATE TABLE kept_tests (
	id INTEGER NOT NULL, 
	turn_id INTEGER, 
	shopper TEXT, 
	message TEXT NOT NULL, 
	product TEXT, 
	history JSON NOT NULL, 
	expect VARCHAR(32) NOT NULL, 
	evidence JSON NOT NULL, 
	CONSTRAINT pk_kept_tests PRIMARY KEY (id), 
	CONSTRAINT fk_kept_tests_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE SET NULL, 
	CONSTRAINT uq_kept_tests_turn_id UNIQUE (turn_id)
);
CREATE TABLE labels (
	draft_id INTEGER NOT NULL, 
	origin VARCHAR(32) NOT NULL, 
	is_right BOOLEAN NOT NULL, 
	agent_id INTEGER, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_labels PRIMARY KEY (draft_id, origin), 
	CONSTRAINT fk_labels_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id), 
	CONSTRAINT fk_labels_draft_id FOREIGN KEY(draft_id) REFERENCES scored_drafts (id) ON DELETE CASCADE
);
CREATE TABLE letters (
	"key" TEXT NOT NULL, 
	conversation_id TEXT, 
	author VARCHAR(32) NOT NULL, 
	address TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	message_ids JSON NOT NULL, 
	note TEXT NOT NULL, 
	text TEXT NOT NULL, 
	raw BLOB, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_letters PRIMARY KEY ("key"), 
	CONSTRAINT fk_letters_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE messages (
	conversation_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	role VARCHAR(32) NOT NULL, 
	text TEXT NOT NULL, 
	client_id TEXT, 
	product TEXT, 
	agent_id INTEGER, 
	extras JSON NOT NULL, 
	created_at DATETIME NOT NULL, replaces INTEGER, thread_id INTEGER, 
	CONSTRAINT pk_messages PRIMARY KEY (conversation_id, seq), 
	CONSTRAINT fk_messages_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id), 
	CONSTRAINT fk_messages_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_messages_conversation_id_client_id UNIQUE (conversation_id, client_id)
);
INSERT INTO "messages" VALUES('5ca3a6ac5082dc9d522a948d',1,'shopper','Where is my order?','cc14071b497d46cca893f22ae030f813',NULL,NULL,'{}','2027-01-02 14:24:49.526671',NULL,NULL);
INSERT INTO "messages" VALUES('5ca3a6ac5082dc9d522a948d',2,'bot','I can check that. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:50.464142',NULL,NULL);
INSERT INTO "messages" VALUES('5ca3a6ac5082dc9d522a948d',3,'shopper','1041','6ce6f51bc6384f80a2976522056bc71f',NULL,NULL,'{}','2027-01-02 14:24:50.481554',NULL,NULL);
INSERT INTO "messages" VALUES('5ca3a6ac5082dc9d522a948d',4,'bot','Thanks. Which email did you order with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:50.576719',NULL,NULL);
INSERT INTO "messages" VALUES('dcb09352ff069ec37a4cfc7b',1,'shopper','My parcel hasn''t arrived','c46a830d7af34c87b1b0afc7f81eabe6',NULL,NULL,'{}','2027-01-02 14:24:50.598404',NULL,NULL);
INSERT INTO "messages" VALUES('dcb09352ff069ec37a4cfc7b',2,'bot','Sorry that it isn''t there yet. Let me check where it is. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:51.726620',NULL,NULL);
INSERT INTO "messages" VALUES('397598fb823bf5bd309d561f',1,'shopper','I need a refund','cd55c73a6879469ba12e61c810a04275',NULL,NULL,'{}','2027-01-02 14:24:51.746223',NULL,NULL);
INSERT INTO "messages" VALUES('397598fb823bf5bd309d561f',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:51.864106',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',1,'shopper','Please refund me','4bc0150e774f444b96eeb143de506d4f',NULL,NULL,'{}','2027-01-02 14:24:51.910879',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:52.018490',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',3,'shopper','1042, order1042@example.com','da05b55081b744f8b045878f91807873',NULL,NULL,'{}','2027-01-02 14:24:52.042542',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',4,'bot','Which items is it about?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "Everything", "product": null}], "products": []}','2027-01-02 14:24:52.160068',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',5,'shopper','the coffee','542635202252457eba33b44f00ceef39',NULL,NULL,'{}','2027-01-02 14:24:52.177366',NULL,NULL);
INSERT INTO "messages" VALUES('965936254f5d18b743a2283b',6,'bot','How many of the coffee?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:52.312882',NULL,NULL);
INSERT INTO "messages" VALUES('981de8b55b255b57801588e9',1,'shopper','I''d like to return something','08a7c81a33ca4fcda1f96739a801b3bd',NULL,NULL,'{}','2027-01-02 14:24:52.336956',NULL,NULL);
INSERT INTO "messages" VALUES('981de8b55b255b57801588e9',2,'bot','Returns and exchanges are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. Which items is it about?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [{"text": "Hearth Dutch Oven - Paprika", "product": null}, {"text": "Beech Spoon Set", "product": null}, {"text": "Everything", "product": null}], "products": []}','2027-01-02 14:24:52.411573',NULL,NULL);
INSERT INTO "messages" VALUES('d4a84d43634f11d86e8d5db1',1,'shopper','I want to exchange the knife','744b2ef6720645a7b6e4fdbd41de65fc',NULL,NULL,'{}','2027-01-02 14:24:52.432863',NULL,NULL);
INSERT INTO "messages" VALUES('d4a84d43634f11d86e8d5db1',2,'bot','Returns and exchanges are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:52.539746',NULL,NULL);
INSERT INTO "messages" VALUES('d4a84d43634f11d86e8d5db1',3,'shopper','1041, order1041@example.com','2dc648ff33ad49f0a02ccae2937e0ee4',NULL,NULL,'{}','2027-01-02 14:24:52.567029',NULL,NULL);
INSERT INTO "messages" VALUES('d4a84d43634f11d86e8d5db1',4,'bot','What would you like instead?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "The same again", "product": null}], "products": []}','2027-01-02 14:24:52.715811',NULL,NULL);
INSERT INTO "messages" VALUES('40e1891e614478d470a0e213',1,'shopper','Please cancel my order','29033004995644f9b4b032a63452970e',NULL,NULL,'{}','2027-01-02 14:24:52.745105',NULL,NULL);
INSERT INTO "messages" VALUES('40e1891e614478d470a0e213',2,'bot','I can''t change an order myself, and it may still ship until a person confirms. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:52.861756',NULL,NULL);
INSERT INTO "messages" VALUES('40e1891e614478d470a0e213',3,'shopper','1046, order1046@example.com','d6f095de83254de3bf41849cde6054e9',NULL,NULL,'{}','2027-01-02 14:24:52.885157',NULL,NULL);
INSERT INTO "messages" VALUES('40e1891e614478d470a0e213',4,'bot','What''s the reason?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:53.034376',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',1,'shopper','I want my money back','9673e93628804f25876472a4c8f459c6',NULL,NULL,'{}','2027-01-02 14:24:53.060673',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:53.188952',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',3,'shopper','1043, order1043@example.com','4bed3a2e20b14bc091f8738bbb8d6cae',NULL,NULL,'{}','2027-01-02 14:24:53.203355',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',4,'bot','Which items is it about?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "Everything", "product": null}], "products": []}','2027-01-02 14:24:53.345801',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',5,'shopper','everything','e908c81445d44a1cb2d42f8f01b83067',NULL,NULL,'{}','2027-01-02 14:24:53.362357',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',6,'bot','What''s the reason?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:53.475321',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',7,'shopper','too slow','06f844b05d854e3eb60b3ced7cbe8a3f',NULL,NULL,'{}','2027-01-02 14:24:53.490474',NULL,NULL);
INSERT INTO "messages" VALUES('2bf47146e5d08602e884fad8',8,'bot','Here is the request: refund of everything, order #1043, “too slow”. Shall I send it for approval?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "Yes, send it", "product": null}, {"text": "No", "product": null}], "products": []}','2027-01-02 14:24:53.616298',NULL,NULL);
INSERT INTO "messages" VALUES('b4e4c94d4776fc385b320898',1,'shopper','Please change my delivery address','c903dfb47cea4901883ecc3aef543ac6',NULL,NULL,'{}','2027-01-02 14:24:53.635036',NULL,NULL);
INSERT INTO "messages" VALUES('b4e4c94d4776fc385b320898',2,'bot','I can''t change an order myself, and it may still ship until a person confirms. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the new address? Fill in the form, or type it with commas between its parts.',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": [], "address_form": {"street": "", "unit": "", "city": "", "region": "", "postcode": "", "country": ""}}','2027-01-02 14:24:53.761849',NULL,NULL);
INSERT INTO "messages" VALUES('71fa52ab8474eafbf3b54851',1,'shopper','I have lost my order number','20c9974506e84c2e9a742250d827d70c',NULL,NULL,'{}','2027-01-02 14:24:53.786110',NULL,NULL);
INSERT INTO "messages" VALUES('71fa52ab8474eafbf3b54851',2,'bot','No problem. Which email did you order with? I''ll send a code to it.',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:53.872759',NULL,NULL);
INSERT INTO "messages" VALUES('71fa52ab8474eafbf3b54851',3,'shopper','order1044@example.com','d5e06e56b9914be9b09d4f86896812fa',NULL,NULL,'{}','2027-01-02 14:24:53.883211',NULL,NULL);
INSERT INTO "messages" VALUES('71fa52ab8474eafbf3b54851',4,'bot','If order1044@example.com has ordered from us, a six-digit code is on its way there. Please type it here.',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:54.007198',NULL,NULL);
INSERT INTO "messages" VALUES('6bdbc24b1efbdc28c12ef531',1,'shopper','how much is the knife?','a801f7940ca34667a44e61dc422c501a',NULL,NULL,'{}','2027-01-02 14:24:54.028622',NULL,NULL);
INSERT INTO "messages" VALUES('6bdbc24b1efbdc28c12ef531',2,'bot','Do you mean the Kestrel Chef''s Knife or the Kestrel Bread Knife?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "Kestrel Chef''s Knife", "product": "chef"}, {"text": "Kestrel Bread Knife", "product": "bread"}], "products": []}','2027-01-02 14:24:54.149130',NULL,NULL);
INSERT INTO "messages" VALUES('e77c1b766761446fc5177576',1,'shopper','Book a fitting.','d7bc8a7bdfaf43419045e6febb01e90d',NULL,NULL,'{}','2027-01-02 14:24:54.160504',NULL,NULL);
INSERT INTO "messages" VALUES('e77c1b766761446fc5177576',2,'bot','This needs a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. Which size?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:54.263655',NULL,NULL);
INSERT INTO "messages" VALUES('fb089786887ab45144cc4013',1,'shopper','How many loyalty points do I have?','eb36241b91714516a99f4d0d9e0360b5',NULL,NULL,'{}','2027-01-02 14:24:54.288381',NULL,NULL);
INSERT INTO "messages" VALUES('fb089786887ab45144cc4013',2,'bot','fb089786887ab45144cc4013 asked: How many loyalty points do I have?

You have 120 points, on visit 1. Spend them?',NULL,NULL,NULL,'{"decision": "answer", "sources": [], "choices": [{"text": "Yes", "product": null}, {"text": "Something else", "product": null}], "products": []}','2027-01-02 14:24:54.403865',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',1,'shopper','I want a refund for the bowls','b8f7113d147a4659a8909006fa16a4a3',NULL,NULL,'{}','2027-01-02 14:24:54.426348',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:54.543238',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',3,'shopper','1040, order1040@example.com','750dbf54e61644d99cd9f935e35454ff',NULL,NULL,'{}','2027-01-02 14:24:54.569090',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',4,'bot','What''s the reason?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:54.688661',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',5,'shopper','they are chipped','1aad2686491f48f8be2b02684ed8ffa2',NULL,NULL,'{}','2027-01-02 14:24:54.702439',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',6,'bot','Here is the request: refund of the bowls, order #1040, “they are chipped”. Shall I send it for approval?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [{"text": "Yes, send it", "product": null}, {"text": "No", "product": null}], "products": []}','2027-01-02 14:24:54.835092',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',7,'shopper','yes','f86351a4b0834f288d47eb27e65150e8',NULL,NULL,'{}','2027-01-02 14:24:54.850527',NULL,NULL);
INSERT INTO "messages" VALUES('be3d5c6ecce593937091c46d',8,'bot','Thanks. I''ve added it for the team, who will reply here.

Nothing changes until a person approves it.',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 14:24:54.989168',NULL,NULL);
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	topics JSON NOT NULL, 
	product TEXT, 
	expires_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (id)
);
CREATE TABLE order_lines (
	id INTEGER NOT NULL, 
	order_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	sku TEXT NOT NULL, 
	quantity INTEGER NOT NULL, 
	price VARCHAR(40), 
	CONSTRAINT pk_order_lines PRIMARY KEY (id), 
	CONSTRAINT fk_order_lines_order_id FOREIGN KEY(order_id) REFERENCES orders (id) ON DELETE CASCADE
);
INSERT INTO "order_lines" VALUES(1,1,'Morning Mug - Oat','WF-101-OAT',2,'24.00');
INSERT INTO "order_lines" VALUES(2,2,'Tide Glass Carafe','WF-121',1,'34.00');
INSERT INTO "order_lines" VALUES(3,3,'Hearth Dutch Oven - Paprika','WF-112-PAP',1,'189.00');
INSERT INTO "order_lines" VALUES(4,3,'Beech Spoon Set','WF-118',1,'26.00');
INSERT INTO "order_lines" VALUES(5,4,'Kestrel Bread Knife','WF-116',1,'96.00');
INSERT INTO "order_lines" VALUES(6,5,'Supper Bowls - Oat','WF-119-OAT',1,'72.00');
INSERT INTO "order_lines" VALUES(7,5,'Waffle Tea Towels - Sage','WF-124-SAG',1,'22.00');
INSERT INTO "order_lines" VALUES(8,6,'Kestrel Chef''s Knife','WF-115',1,'128.00');
INSERT INTO "order_lines" VALUES(9,7,'Heron Gooseneck Kettle - Black','WF-105-BLA',1,'119.00');
INSERT INTO "order_lines" VALUES(10,7,'House Blend Coffee - Whole bean','WF-109-WHO',2,'17.00');
INSERT INTO "order_lines" VALUES(11,8,'Harbor Teapot - Sage','WF-104-SAG',1,'58.00');
INSERT INTO "order_lines" VALUES(12,8,'Orchard Breakfast Tea','WF-110',1,'12.00');
INSERT INTO "order_lines" VALUES(13,9,'Cross-Back Apron - S/M','WF-123-SM',1,'54.00');
INSERT INTO "order_lines" VALUES(14,10,'Forge Cast Iron Skillet - 12-inch','WF-111-12I',1,'110.00');
INSERT INTO "order_lines" VALUES(15,11,'Pantry Jar - Medium','WF-122-MED',3,'18.00');
INSERT INTO "order_lines" VALUES(16,12,'Millstone Hand Grinder','WF-108',1,'74.00');
INSERT INTO "order_lines" VALUES(17,12,'Drift Pour-Over Set','WF-106',1,'42.00');
CREATE TABLE orders (
	id INTEGER NOT NULL, 
	generation_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	number TEXT NOT NULL, 
	email TEXT NOT NULL, 
	payment TEXT NOT NULL, 
	fulfilment TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	total VARCHAR(40), 
	refunded VARCHAR(40), 
	placed_at DATETIME, 
	shipped_at DATETIME, 
	cancelled_at DATETIME, 
	CONSTRAINT pk_orders PRIMARY KEY (id), 
	CONSTRAINT fk_orders_generation_id FOREIGN KEY(generation_id) REFERENCES generations (id) ON DELETE CASCADE
);
INSERT INTO "orders" VALUES(1,1,'#1036','1036','order1036@example.com','paid','fulfilled','USD','55.50','0.00','2026-11-02 10:00:00.000000','2026-11-03 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(2,1,'#1037','1037','order1037@example.com','refunded','fulfilled','USD','41.50','41.50','2026-11-09 10:00:00.000000','2026-11-10 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(3,1,'#1038','1038','order1038@example.com','paid','fulfilled','USD','215.00','0.00','2026-11-21 10:00:00.000000','2026-11-23 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(4,1,'#1039','1039','order1039@example.com','refunded','unfulfilled','USD','96.00','96.00','2026-11-28 10:00:00.000000',NULL,'2026-11-28 10:40:00.000000');
INSERT INTO "orders" VALUES(5,1,'#1040','1040','order1040@example.com','partially_refunded','fulfilled','USD','94.00','22.00','2026-12-03 10:00:00.000000','2026-12-04 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(6,1,'#1041','1041','order1041@example.com','paid','fulfilled','USD','128.00','0.00','2026-12-08 10:00:00.000000','2026-12-09 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(7,1,'#1042','1042','order1042@example.com','paid','fulfilled','USD','153.00','0.00','2026-12-14 10:00:00.000000','2026-12-15 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(8,1,'#1043','1043','order1043@example.com','paid','partial','USD','77.50','0.00','2026-12-16 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(9,1,'#1044','1044','order1044@example.com','paid','fulfilled','USD','61.50','0.00','2026-12-17 10:00:00.000000','2026-12-18 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(10,1,'#1045','1045','order1045@example.com','pending','unfulfilled','USD','110.00','0.00','2026-12-21 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(11,1,'#1046','1046','order1046@example.com','paid','unfulfilled','USD','61.50','0.00','2026-12-22 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(12,1,'#1047','1047','order1047@example.com','paid','unfulfilled','USD','116.00','0.00','2026-12-23 10:00:00.000000',NULL,NULL);
CREATE TABLE outages (
	service VARCHAR(32) NOT NULL, 
	since DATETIME NOT NULL, 
	cause TEXT NOT NULL, 
	is_reported BOOLEAN NOT NULL, 
	CONSTRAINT pk_outages PRIMARY KEY (service)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	conversation_id TEXT, 
	errand VARCHAR(32) NOT NULL, 
	payload JSON NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	error TEXT, 
	created_at DATETIME NOT NULL, lane VARCHAR(32) DEFAULT 'slack' NOT NULL, priority INTEGER DEFAULT '0' NOT NULL, lease TEXT, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,'397598fb823bf5bd309d561f','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:51.886737',NULL,'2027-01-02 14:24:51.888188','slack',2,NULL);
INSERT INTO "outbox" VALUES(2,'965936254f5d18b743a2283b','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:52.027687',NULL,'2027-01-02 14:24:52.028120','slack',2,NULL);
INSERT INTO "outbox" VALUES(3,'965936254f5d18b743a2283b','mirror','{"seq": 3}','pending',0,'2027-01-02 14:24:52.043352',NULL,'2027-01-02 14:24:52.044519','slack',-1,NULL);
INSERT INTO "outbox" VALUES(4,'965936254f5d18b743a2283b','mirror','{"seq": 4}','pending',0,'2027-01-02 14:24:52.164912',NULL,'2027-01-02 14:24:52.166802','slack',-1,NULL);
INSERT INTO "outbox" VALUES(5,'965936254f5d18b743a2283b','card','{}','pending',0,'2027-01-02 14:24:52.167615',NULL,'2027-01-02 14:24:52.167917','slack',-1,NULL);
INSERT INTO "outbox" VALUES(6,'965936254f5d18b743a2283b','mirror','{"seq": 5}','pending',0,'2027-01-02 14:24:52.178166',NULL,'2027-01-02 14:24:52.178998','slack',-1,NULL);
INSERT INTO "outbox" VALUES(7,'965936254f5d18b743a2283b','mirror','{"seq": 6}','pending',0,'2027-01-02 14:24:52.313905',NULL,'2027-01-02 14:24:52.315225','slack',-1,NULL);
INSERT INTO "outbox" VALUES(8,'981de8b55b255b57801588e9','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:52.416214',NULL,'2027-01-02 14:24:52.416548','slack',2,NULL);
INSERT INTO "outbox" VALUES(9,'d4a84d43634f11d86e8d5db1','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:52.556893',NULL,'2027-01-02 14:24:52.557393','slack',2,NULL);
INSERT INTO "outbox" VALUES(10,'d4a84d43634f11d86e8d5db1','mirror','{"seq": 3}','pending',0,'2027-01-02 14:24:52.567811',NULL,'2027-01-02 14:24:52.572688','slack',-1,NULL);
INSERT INTO "outbox" VALUES(11,'d4a84d43634f11d86e8d5db1','mirror','{"seq": 4}','pending',0,'2027-01-02 14:24:52.721012',NULL,'2027-01-02 14:24:52.723094','slack',-1,NULL);
INSERT INTO "outbox" VALUES(12,'d4a84d43634f11d86e8d5db1','card','{}','pending',0,'2027-01-02 14:24:52.724006',NULL,'2027-01-02 14:24:52.724311','slack',-1,NULL);
INSERT INTO "outbox" VALUES(13,'40e1891e614478d470a0e213','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:52.870781',NULL,'2027-01-02 14:24:52.871151','slack',3,NULL);
INSERT INTO "outbox" VALUES(14,'40e1891e614478d470a0e213','mirror','{"seq": 3}','pending',0,'2027-01-02 14:24:52.886013',NULL,'2027-01-02 14:24:52.886880','slack',-1,NULL);
INSERT INTO "outbox" VALUES(15,'40e1891e614478d470a0e213','mirror','{"seq": 4}','pending',0,'2027-01-02 14:24:53.035172',NULL,'2027-01-02 14:24:53.040674','slack',-1,NULL);
INSERT INTO "outbox" VALUES(16,'40e1891e614478d470a0e213','card','{}','pending',0,'2027-01-02 14:24:53.041560',NULL,'2027-01-02 14:24:53.041867','slack',-1,NULL);
INSERT INTO "outbox" VALUES(17,'2bf47146e5d08602e884fad8','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:53.197843',NULL,'2027-01-02 14:24:53.198201','slack',2,NULL);
INSERT INTO "outbox" VALUES(18,'2bf47146e5d08602e884fad8','mirror','{"seq": 3}','pending',0,'2027-01-02 14:24:53.204142',NULL,'2027-01-02 14:24:53.213176','slack',-1,NULL);
INSERT INTO "outbox" VALUES(19,'2bf47146e5d08602e884fad8','mirror','{"seq": 4}','pending',0,'2027-01-02 14:24:53.346624',NULL,'2027-01-02 14:24:53.348100','slack',-1,NULL);
INSERT INTO "outbox" VALUES(20,'2bf47146e5d08602e884fad8','card','{}','pending',0,'2027-01-02 14:24:53.353017',NULL,'2027-01-02 14:24:53.353328','slack',-1,NULL);
INSERT INTO "outbox" VALUES(21,'2bf47146e5d08602e884fad8','mirror','{"seq": 5}','pending',0,'2027-01-02 14:24:53.363298',NULL,'2027-01-02 14:24:53.364132','slack',-1,NULL);
INSERT INTO "outbox" VALUES(22,'2bf47146e5d08602e884fad8','mirror','{"seq": 6}','pending',0,'2027-01-02 14:24:53.476113',NULL,'2027-01-02 14:24:53.481386','slack',-1,NULL);
INSERT INTO "outbox" VALUES(23,'2bf47146e5d08602e884fad8','mirror','{"seq": 7}','pending',0,'2027-01-02 14:24:53.491273',NULL,'2027-01-02 14:24:53.492088','slack',-1,NULL);
INSERT INTO "outbox" VALUES(24,'2bf47146e5d08602e884fad8','mirror','{"seq": 8}','pending',0,'2027-01-02 14:24:53.621253',NULL,'2027-01-02 14:24:53.622565','slack',-1,NULL);
INSERT INTO "outbox" VALUES(25,'b4e4c94d4776fc385b320898','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:53.770731',NULL,'2027-01-02 14:24:53.771095','slack',3,NULL);
INSERT INTO "outbox" VALUES(26,'71fa52ab8474eafbf3b54851','mail','{"to": "order1044@example.com", "subject": "Your code for Our shop", "text": "Your code is 504133. Give it in your conversation with Our shop within 10 minutes.\n\nIt opens your orders, so give it to nobody. If you did not ask for it, you can ignore this mail.", "letter": null}','pending',0,'2027-01-02 14:24:53.999851',NULL,'2027-01-02 14:24:54.000297','mail',3,NULL);
INSERT INTO "outbox" VALUES(27,'e77c1b766761446fc5177576','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:54.272406',NULL,'2027-01-02 14:24:54.276786','slack',2,NULL);
INSERT INTO "outbox" VALUES(28,'be3d5c6ecce593937091c46d','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 14:24:54.556350',NULL,'2027-01-02 14:24:54.556732','slack',2,NULL);
INSERT INTO "outbox" VALUES(29,'be3d5c6ecce593937091c46d','mirror','{"seq": 3}','pending',0,'2027-01-02 14:24:54.569915',NULL,'2027-01-02 14:24:54.570751','slack',2,NULL);
INSERT INTO "outbox" VALUES(30,'be3d5c6ecce593937091c46d','mirror','{"seq": 4}','pending',0,'2027-01-02 14:24:54.689470',NULL,'2027-01-02 14:24:54.690945','slack',2,NULL);
INSERT INTO "outbox" VALUES(31,'be3d5c6ecce593937091c46d','card','{}','pending',0,'2027-01-02 14:24:54.691733',NULL,'2027-01-02 14:24:54.692023','slack',2,NULL);
INSERT INTO "outbox" VALUES(32,'be3d5c6ecce593937091c46d','mirror','{"seq": 5}','pending',0,'2027-01-02 14:24:54.703398',NULL,'2027-01-02 14:24:54.704314','slack',2,NULL);
INSERT INTO "outbox" VALUES(33,'be3d5c6ecce593937091c46d','mirror','{"seq": 6}','pending',0,'2027-01-02 14:24:54.835892',NULL,'2027-01-02 14:24:54.841298','slack',2,NULL);
INSERT INTO "outbox" VALUES(34,'be3d5c6ecce593937091c46d','mirror','{"seq": 7}','pending',0,'2027-01-02 14:24:54.851331',NULL,'2027-01-02 14:24:54.852163','slack',2,NULL);
INSERT INTO "outbox" VALUES(35,'be3d5c6ecce593937091c46d','mirror','{"seq": 8}','pending',0,'2027-01-02 14:24:54.989970',NULL,'2027-01-02 14:24:54.991398','slack',2,NULL);
INSERT INTO "outbox" VALUES(36,'be3d5c6ecce593937091c46d','card','{"announce": "Needs approval", "approval": 1}','pending',0,'2027-01-02 14:24:55.011895',NULL,'2027-01-02 14:24:55.012253','slack',2,NULL);
CREATE TABLE passages (
	id INTEGER NOT NULL, 
	generation_id INTEGER NOT NULL, 
	product TEXT, 
	title TEXT NOT NULL, 
	url TEXT NOT NULL, 
	heading TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_passages PRIMARY KEY (id), 
	CONSTRAINT fk_passages_generation_id FOREIGN KEY(generation_id) REFERENCES generations (id) ON DELETE CASCADE
);
CREATE TABLE passes (
	token_hash TEXT NOT NULL, 
	agent_id INTEGER NOT NULL, 
	is_link BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, link_hash TEXT, 
	CONSTRAINT pk_passes PRIMARY KEY (token_hash), 
	CONSTRAINT fk_passes_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
CREATE TABLE products (
	id INTEGER NOT NULL, 
	generation_id INTEGER NOT NULL, 
	handle TEXT NOT NULL, 
	title TEXT NOT NULL, 
	brand TEXT NOT NULL, 
	category TEXT NOT NULL, 
	tags JSON NOT NULL, 
	attributes JSON NOT NULL, 
	url TEXT NOT NULL, 
	image TEXT NOT NULL, extras JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_products PRIMARY KEY (id), 
	CONSTRAINT fk_products_generation_id FOREIGN KEY(generation_id) REFERENCES generations (id) ON DELETE CASCADE
);
INSERT INTO "products" VALUES(1,2,'chef','Kestrel Chef''s Knife','','','[]','{}','','','{}');
INSERT INTO "products" VALUES(2,2,'bread','Kestrel Bread Knife','','','[]','{}','','','{}');
CREATE TABLE recalls (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	lines JSON NOT NULL, 
	cause VARCHAR(32) NOT NULL, 
	hold VARCHAR(32) NOT NULL, 
	marks JSON NOT NULL, 
	replacement TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	settled_at DATETIME, 
	CONSTRAINT pk_recalls PRIMARY KEY (id), 
	CONSTRAINT uq_recalls_key UNIQUE ("key")
);
CREATE TABLE rehearsals (
	id INTEGER NOT NULL, 
	agent_id INTEGER NOT NULL, 
	change JSON NOT NULL, 
	replaces TEXT NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	error TEXT NOT NULL, 
	estimate DOUBLE NOT NULL, 
	cost DOUBLE NOT NULL, 
	created_at DATETIME NOT NULL, 
	applied_at DATETIME, 
	CONSTRAINT pk_rehearsals PRIMARY KEY (id), 
	CONSTRAINT fk_rehearsals_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id)
);
CREATE TABLE remarks (
	conversation_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	agent_id INTEGER NOT NULL, 
	by_holder BOOLEAN NOT NULL, 
	version DOUBLE NOT NULL, 
	aside TEXT NOT NULL, 
	files JSON NOT NULL, 
	seq INTEGER, 
	thread_id INTEGER, 
	written_at DATETIME NOT NULL, 
	CONSTRAINT pk_remarks PRIMARY KEY (conversation_id, "key"), 
	CONSTRAINT fk_remarks_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id), 
	CONSTRAINT fk_remarks_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE retractions (
	recall_id INTEGER NOT NULL, 
	conversation_id TEXT NOT NULL, 
	is_mailed BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_retractions PRIMARY KEY (recall_id, conversation_id), 
	CONSTRAINT fk_retractions_recall_id FOREIGN KEY(recall_id) REFERENCES recalls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_retractions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE revisions (
	name TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	CONSTRAINT pk_revisions PRIMARY KEY (name)
);
INSERT INTO "revisions" VALUES('lessons',0);
INSERT INTO "revisions" VALUES('recalls',0);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	budget DOUBLE NOT NULL, 
	alpha DOUBLE NOT NULL, 
	size INTEGER NOT NULL, 
	calibrator JSON NOT NULL, 
	thresholds JSON NOT NULL, 
	chance DOUBLE NOT NULL, 
	model TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	knowledge TEXT NOT NULL, 
	file TEXT, 
	opened_at DATETIME NOT NULL, 
	collects_until DATETIME NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	drawn_at DATETIME, 
	ended_at DATETIME, 
	result JSON, 
	curve JSON NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id)
);
CREATE TABLE saved_answers (
	id INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	text TEXT NOT NULL, 
	product TEXT, 
	status VARCHAR(32) NOT NULL, 
	review TEXT, 
	origin TEXT, 
	author_id INTEGER NOT NULL, 
	updated_at DATETIME NOT NULL, wordings JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_saved_answers PRIMARY KEY (id), 
	CONSTRAINT fk_saved_answers_author_id FOREIGN KEY(author_id) REFERENCES agents (id), 
	CONSTRAINT uq_saved_answers_origin UNIQUE (origin)
);
CREATE TABLE saved_replies (
	id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_saved_replies PRIMARY KEY (id)
);
CREATE TABLE scored_drafts (
	id INTEGER NOT NULL, 
	turn_id INTEGER, 
	conversation TEXT NOT NULL, 
	model TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	question TEXT NOT NULL, 
	context JSON NOT NULL, 
	text TEXT NOT NULL, 
	sources JSON NOT NULL, 
	signals JSON NOT NULL, 
	stated_reason TEXT NOT NULL, 
	sendable BOOLEAN NOT NULL, 
	round_id INTEGER, 
	created_at DATETIME NOT NULL, confidence DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_scored_drafts PRIMARY KEY (id), 
	CONSTRAINT fk_scored_drafts_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT fk_scored_drafts_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
CREATE TABLE setting_changes (
	id INTEGER NOT NULL, 
	agent_id INTEGER, 
	"before" JSON NOT NULL, 
	"after" JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_setting_changes PRIMARY KEY (id), 
	CONSTRAINT fk_setting_changes_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id)
);
INSERT INTO "setting_changes" VALUES(1,NULL,'{"intent": "points", "change": null}','{"intent": "points", "change": {"label": "Points", "risk": "low", "examples": ["how many loyalty points do I have", "check my points balance", "what are my reward points"], "reply": ""}}','2027-01-02 14:24:23.269365');
INSERT INTO "setting_changes" VALUES(2,NULL,'{"intent": "fitting", "change": null}','{"intent": "fitting", "change": {"label": "Fitting", "risk": "low", "examples": ["book a fitting", "I''d like to book a fitting appointment", "reserve a fitting in store"], "reply": ""}}','2027-01-02 14:24:23.272292');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('intents','{"points": {"label": "Points", "risk": "low", "examples": ["how many loyalty points do I have", "check my points balance", "what are my reward points"], "reply": ""}, "fitting": {"label": "Fitting", "risk": "low", "examples": ["book a fitting", "I''d like to book a fitting appointment", "reserve a fitting in store"], "reply": ""}}');
CREATE TABLE submissions (
	"key" TEXT NOT NULL, 
	location TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_submissions PRIMARY KEY ("key")
);
CREATE TABLE takes (
	id INTEGER NOT NULL, 
	rehearsal_id INTEGER NOT NULL, 
	turn_id INTEGER, 
	test_id INTEGER, 
	times INTEGER NOT NULL, 
	claimed_until DATETIME NOT NULL, 
	result JSON, 
	CONSTRAINT pk_takes PRIMARY KEY (id), 
	CONSTRAINT fk_takes_rehearsal_id FOREIGN KEY(rehearsal_id) REFERENCES rehearsals (id) ON DELETE CASCADE, 
	CONSTRAINT fk_takes_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE, 
	CONSTRAINT fk_takes_test_id FOREIGN KEY(test_id) REFERENCES kept_tests (id) ON DELETE CASCADE
);
CREATE TABLE threads (
	id INTEGER NOT NULL, 
	conversation_id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	ts TEXT NOT NULL, 
	opened_by INTEGER, 
	seq INTEGER NOT NULL, 
	is_lost BOOLEAN NOT NULL, 
	CONSTRAINT pk_threads PRIMARY KEY (id), 
	CONSTRAINT fk_threads_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_threads_channel_ts UNIQUE (channel, ts)
);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	conversation_id TEXT NOT NULL, 
	first_seq INTEGER NOT NULL, 
	last_seq INTEGER NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	attempts INTEGER NOT NULL, 
	not_before DATETIME NOT NULL, 
	lease TEXT, 
	lease_until DATETIME NOT NULL, 
	created_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	reply_seq INTEGER, 
	decision VARCHAR(32), 
	intent TEXT, 
	product TEXT, 
	risk VARCHAR(32), 
	confidence DOUBLE, 
	model TEXT, 
	draft TEXT, 
	sources JSON NOT NULL, 
	signals JSON NOT NULL, 
	reasons JSON NOT NULL, fate VARCHAR(32), is_helpful BOOLEAN, is_reviewed BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "turns" VALUES(1,'5ca3a6ac5082dc9d522a948d',1,1,'done',1,'2027-01-02 14:24:49.542878','36b1079aa8ab8867','2027-01-02 14:25:04.557292','2027-01-02 14:24:49.542811','2027-01-02 14:24:50.462643',2,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(2,'5ca3a6ac5082dc9d522a948d',3,3,'done',1,'2027-01-02 14:24:50.482616','35a4316f0a504e39','2027-01-02 14:25:05.490351','2027-01-02 14:24:50.482583','2027-01-02 14:24:50.571718',4,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(3,'dcb09352ff069ec37a4cfc7b',1,1,'done',1,'2027-01-02 14:24:50.599481','2cfc4043ea8f8ac0','2027-01-02 14:25:05.606386','2027-01-02 14:24:50.599448','2027-01-02 14:24:51.725683',2,'clarify','damaged_missing',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(4,'397598fb823bf5bd309d561f',1,1,'done',1,'2027-01-02 14:24:51.747293','bc5b1903b0ff9d3e','2027-01-02 14:25:06.754456','2027-01-02 14:24:51.747260','2027-01-02 14:24:51.863061',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(5,'965936254f5d18b743a2283b',1,1,'done',1,'2027-01-02 14:24:51.911963','649be2e205338002','2027-01-02 14:25:06.918977','2027-01-02 14:24:51.911929','2027-01-02 14:24:52.017453',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(6,'965936254f5d18b743a2283b',3,3,'done',1,'2027-01-02 14:24:52.049825','59bfeeb4db24b7c2','2027-01-02 14:25:07.054433','2027-01-02 14:24:52.049787','2027-01-02 14:24:52.165061',4,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(7,'965936254f5d18b743a2283b',5,5,'done',1,'2027-01-02 14:24:52.180088','a65b538b1e2a63a7','2027-01-02 14:25:07.190498','2027-01-02 14:24:52.180056','2027-01-02 14:24:52.314083',6,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(8,'981de8b55b255b57801588e9',1,1,'done',1,'2027-01-02 14:24:52.338333','eb35228af386d84d','2027-01-02 14:25:07.341052','2027-01-02 14:24:52.338291','2027-01-02 14:24:52.410702',2,'escalate','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(9,'d4a84d43634f11d86e8d5db1',1,1,'done',1,'2027-01-02 14:24:52.433946','64ca9fa9cd35c785','2027-01-02 14:25:07.436546','2027-01-02 14:24:52.433912','2027-01-02 14:24:52.538895',2,'escalate','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(10,'d4a84d43634f11d86e8d5db1',3,3,'done',1,'2027-01-02 14:24:52.573937','7cd0c6442fed2a41','2027-01-02 14:25:07.578419','2027-01-02 14:24:52.573899','2027-01-02 14:24:52.721250',4,'clarify','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(11,'40e1891e614478d470a0e213',1,1,'done',1,'2027-01-02 14:24:52.746299','61839e0fd946f747','2027-01-02 14:25:07.754555','2027-01-02 14:24:52.746260','2027-01-02 14:24:52.860718',2,'escalate','cancel',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(12,'40e1891e614478d470a0e213',3,3,'done',1,'2027-01-02 14:24:52.887999','67a53311e6c89eec','2027-01-02 14:25:07.894823','2027-01-02 14:24:52.887965','2027-01-02 14:24:53.035309',4,'clarify','cancel',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(13,'2bf47146e5d08602e884fad8',1,1,'done',1,'2027-01-02 14:24:53.061895','14824a57980cacbc','2027-01-02 14:25:08.064550','2027-01-02 14:24:53.061858','2027-01-02 14:24:53.183987',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(14,'2bf47146e5d08602e884fad8',3,3,'done',1,'2027-01-02 14:24:53.214452','972f225f50e99d85','2027-01-02 14:25:08.217274','2027-01-02 14:24:53.214415','2027-01-02 14:24:53.346759',4,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(15,'2bf47146e5d08602e884fad8',5,5,'done',1,'2027-01-02 14:24:53.369407','72915da2c9403618','2027-01-02 14:25:08.372176','2027-01-02 14:24:53.369367','2027-01-02 14:24:53.476243',6,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(16,'2bf47146e5d08602e884fad8',7,7,'done',1,'2027-01-02 14:24:53.497235','84186aff649a8d05','2027-01-02 14:25:08.500025','2027-01-02 14:24:53.497201','2027-01-02 14:24:53.621423',8,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(17,'b4e4c94d4776fc385b320898',1,1,'done',1,'2027-01-02 14:24:53.636087','d2a478b20f56f605','2027-01-02 14:25:08.647205','2027-01-02 14:24:53.636055','2027-01-02 14:24:53.760919',2,'escalate','address_change',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(18,'71fa52ab8474eafbf3b54851',1,1,'done',1,'2027-01-02 14:24:53.787197','ad77a204b4d4cfc3','2027-01-02 14:25:08.794481','2027-01-02 14:24:53.787163','2027-01-02 14:24:53.871600',2,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(19,'71fa52ab8474eafbf3b54851',3,3,'done',1,'2027-01-02 14:24:53.884283','1706beafcc13f2ef','2027-01-02 14:25:08.891152','2027-01-02 14:24:53.884250','2027-01-02 14:24:54.005506',4,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(20,'6bdbc24b1efbdc28c12ef531',1,1,'done',1,'2027-01-02 14:24:54.030045','6515d083fe9359ff','2027-01-02 14:25:09.032896','2027-01-02 14:24:54.030001','2027-01-02 14:24:54.144162',2,'clarify','price',NULL,'low',0.0,'candor/reader',NULL,'[]','{}','["which_product"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(21,'e77c1b766761446fc5177576',1,1,'done',1,'2027-01-02 14:24:54.165634','85348b6f89f3f885','2027-01-02 14:25:09.168287','2027-01-02 14:24:54.165600','2027-01-02 14:24:54.262773',2,'escalate','fitting',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(22,'fb089786887ab45144cc4013',1,1,'done',1,'2027-01-02 14:24:54.293638','f493e2c238238647','2027-01-02 14:25:09.298387','2027-01-02 14:24:54.293600','2027-01-02 14:24:54.402835',2,'answer','points',NULL,'low',1.0,'candor/reader','fb089786887ab45144cc4013 asked: How many loyalty points do I have?

You have 120 points, on visit 1. Spend them?','[]','{}','["custom_action"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(23,'be3d5c6ecce593937091c46d',1,1,'done',1,'2027-01-02 14:24:54.427591','8a5a7b29690af938','2027-01-02 14:25:09.434389','2027-01-02 14:24:54.427551','2027-01-02 14:24:54.542329',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(24,'be3d5c6ecce593937091c46d',3,3,'done',1,'2027-01-02 14:24:54.571875','31392f4a79bda401','2027-01-02 14:25:09.578705','2027-01-02 14:24:54.571842','2027-01-02 14:24:54.689609',4,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(25,'be3d5c6ecce593937091c46d',5,5,'done',1,'2027-01-02 14:24:54.705479','c091c637dbd785fc','2027-01-02 14:25:09.710572','2027-01-02 14:24:54.705445','2027-01-02 14:24:54.836028',6,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(26,'be3d5c6ecce593937091c46d',7,7,'done',1,'2027-01-02 14:24:54.857704','f00d0dfe478bc3c0','2027-01-02 14:25:09.864834','2027-01-02 14:24:54.857659','2027-01-02 14:24:54.990083',8,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_filed"]',NULL,NULL,0);
CREATE TABLE unanswered (
	turn_id INTEGER NOT NULL, 
	gap_id INTEGER, 
	question TEXT NOT NULL, 
	product TEXT, 
	is_handed_off BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_unanswered PRIMARY KEY (turn_id), 
	CONSTRAINT fk_unanswered_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE, 
	CONSTRAINT fk_unanswered_gap_id FOREIGN KEY(gap_id) REFERENCES gaps (id)
);
CREATE TABLE uploads (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	data BLOB, 
	decimal TEXT, 
	dry_run BOOLEAN NOT NULL, 
	progress DOUBLE NOT NULL, 
	report JSON, 
	error TEXT, 
	created_at DATETIME NOT NULL, 
	finished_at DATETIME, batch INTEGER, is_unmapped BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id)
);
CREATE TABLE variants (
	id INTEGER NOT NULL, 
	product_id INTEGER NOT NULL, 
	sku TEXT NOT NULL, 
	options JSON NOT NULL, 
	price VARCHAR(40), 
	sale_price VARCHAR(40), 
	sale_starts DATETIME, 
	sale_ends DATETIME, 
	currency TEXT, 
	stock VARCHAR(32) NOT NULL, 
	quantity INTEGER, 
	CONSTRAINT pk_variants PRIMARY KEY (id), 
	CONSTRAINT fk_variants_product_id FOREIGN KEY(product_id) REFERENCES products (id) ON DELETE CASCADE
);
INSERT INTO "variants" VALUES(1,1,'','{}','128.00',NULL,NULL,NULL,NULL,'unknown',NULL);
INSERT INTO "variants" VALUES(2,2,'','{}','96.00',NULL,NULL,NULL,NULL,'unknown',NULL);
CREATE TABLE web_sources (
	address TEXT NOT NULL, 
	decimal TEXT, 
	public_only BOOLEAN NOT NULL, 
	tried_at DATETIME NOT NULL, 
	fresh_at DATETIME NOT NULL, 
	error TEXT, 
	CONSTRAINT pk_web_sources PRIMARY KEY (address)
);
CREATE INDEX ix_generations_document ON generations (document);
CREATE INDEX ix_notices_expires_at ON notices (expires_at);
CREATE INDEX ix_conversations_created_at ON conversations (created_at);
CREATE INDEX ix_conversations_state ON conversations (state);
CREATE INDEX ix_orders_generation_id ON orders (generation_id);
CREATE INDEX ix_orders_number ON orders (number);
CREATE INDEX ix_passages_generation_id ON passages (generation_id);
CREATE INDEX ix_passages_product ON passages (product);
CREATE INDEX ix_products_generation_id ON products (generation_id);
CREATE INDEX ix_products_handle ON products (handle);
CREATE INDEX ix_saved_answers_status ON saved_answers (status);
CREATE INDEX ix_order_lines_order_id ON order_lines (order_id);
CREATE INDEX ix_outbox_conversation_id ON outbox (conversation_id);
CREATE INDEX ix_outbox_status ON outbox (status);
CREATE INDEX ix_turns_conversation_id ON turns (conversation_id);
CREATE INDEX ix_turns_status ON turns (status);
CREATE INDEX ix_variants_product_id ON variants (product_id);
CREATE INDEX ix_handoffs_conversation_id ON handoffs (conversation_id);
CREATE INDEX ix_handoffs_created_at ON handoffs (created_at);
CREATE INDEX ix_scored_drafts_round_id ON scored_drafts (round_id);
CREATE INDEX ix_scored_drafts_turn_id ON scored_drafts (turn_id);
CREATE INDEX ix_attachments_conversation_id ON attachments (conversation_id);
CREATE INDEX ix_chat_links_conversation_id ON chat_links (conversation_id);
CREATE INDEX ix_threads_conversation_id ON threads (conversation_id);
CREATE INDEX ix_conversations_unseen_since ON conversations (unseen_since);
CREATE INDEX ix_conversations_visitor ON conversations (visitor);
CREATE INDEX ix_guesses_created_at ON guesses (created_at);
CREATE INDEX ix_guesses_subject ON guesses (subject);
CREATE INDEX ix_approvals_conversation_id ON approvals (conversation_id);
CREATE INDEX ix_approvals_created_at ON approvals (created_at);
CREATE INDEX ix_approvals_order_id ON approvals (order_id);
CREATE INDEX ix_approvals_stage ON approvals (stage);
CREATE INDEX ix_claims_approval_id ON claims (approval_id);
CREATE INDEX ix_gaps_product ON gaps (product);
CREATE INDEX ix_unanswered_created_at ON unanswered (created_at);
CREATE INDEX ix_turns_created_at_decision ON turns (created_at, decision);
CREATE INDEX ix_turns_to_review ON turns (id) WHERE NOT is_helpful AND NOT is_reviewed;
CREATE INDEX ix_scored_drafts_created_at_confidence ON scored_drafts (created_at, sendable, confidence);
CREATE INDEX ix_unanswered_gap_id_created_at ON unanswered (gap_id, created_at);
CREATE INDEX ix_messages_created_at ON messages (created_at);
CREATE INDEX ix_handoffs_ended_at ON handoffs (ended_at);
CREATE INDEX ix_handoffs_turn_id ON handoffs (turn_id);
CREATE INDEX ix_conversations_is_erased_updated_at ON conversations (is_erased, updated_at);
CREATE INDEX ix_approvals_followed_by ON approvals (followed_by);
CREATE INDEX ix_letters_conversation_id ON letters (conversation_id);
CREATE INDEX ix_letters_address ON letters (address);
CREATE INDEX ix_letters_created_at ON letters (created_at);
CREATE INDEX ix_takes_rehearsal_id ON takes (rehearsal_id);
CREATE INDEX ix_takes_turn_id ON takes (turn_id);
CREATE INDEX ix_takes_test_id ON takes (test_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('generations',2);
COMMIT;
