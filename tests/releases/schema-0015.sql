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
INSERT INTO "agents" VALUES(1,'Agent One',0,'U1','2026-12-25 22:22:39.838611',1,NULL,0);
INSERT INTO "agents" VALUES(2,'Manager',1,NULL,'2026-12-25 22:22:39.867343',0,'$argon2id$v=19$m=19456,t=2,p=1$vCtHOvRidHmosyYMIDhv8Q$DLxFMdNMNXHuo8A2eYtyxjEdhucAd9EHoJR8mq5Sz0c',0);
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
INSERT INTO "approvals" VALUES(1,'759235a77167e0a53c6315da82f7227f','59d6b6fdd741472e3cf9b53b','refund','action_refund','1042','#1042','{"email": "order1042@example.com", "proof": "matched", "customer": ""}','[{"id": "1", "name": "Heron Gooseneck Kettle - Black", "quantity": 1}]','because it leaks','null','119.00','USD','2026-12-25 22:22:41.714184','[{"name": "Ownership", "passed": true, "detail": "the order is the shopper''s", "binding": true}, {"name": "State", "passed": true, "detail": "shipped", "binding": true}, {"name": "Items", "passed": true, "detail": "not yet refunded", "binding": true}, {"name": "Return window", "passed": true, "detail": "10 of 30 days since shipping", "binding": false}, {"name": "Final sale", "passed": true, "detail": "none of the items", "binding": false}, {"name": "Amount", "passed": true, "detail": "$153.00 is refundable; $0.00 has been refunded", "binding": true}]','0','153.00','2026-12-25 22:22:41.712308','by_hand',4,'',1,'[{"at": "2026-12-25T22:22:41.984541+00:00", "stage": "approved", "by": "Agent One", "amount": "119.00", "note": ""}, {"at": "2026-12-25T22:22:42.108257+00:00", "stage": "running", "by": null, "amount": "119.00", "note": ""}, {"at": "2026-12-25T22:22:42.121096+00:00", "stage": "by_hand", "by": null, "amount": "119.00", "note": ""}]','2026-12-25 22:22:42.108224',NULL,'{}',NULL,NULL,0,NULL,NULL,'','','[]',0);
CREATE TABLE attachments (
	id TEXT NOT NULL, 
	conversation_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	media_type TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (id), 
	CONSTRAINT fk_attachments_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "attachments" VALUES('2a69e85a18dabf511c9c6ae2','59d6b6fdd741472e3cf9b53b','kettle.png','image/png',X'89504E470D0A1A0A0000000D49484452000000280000001E0802000000D1BFCB8A0000002A49444154789CEDCD3101000008032035F9A25BC1CF070AD095D4877959C562B1582C168BC562B1587CB2E3F3013C372AB8DC0000000049454E44AE426082');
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
INSERT INTO "claims" VALUES('1042','1',1);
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
INSERT INTO "conversations" VALUES('6006b131f07eaa288b9642c1','442d5444ea2395df647be5be8aba43a6ca2b66b33a4216241440298cf3c04568','closed',NULL,3,'{}','2026-12-25 22:22:40.309564','2026-12-25 22:22:41.429168',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,5,'confirmed',NULL,'price','low',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('59d6b6fdd741472e3cf9b53b','12362ab4b26ff39f5becc926db5310474f3075219b955787938dda6c8d27be5c','human',1,8,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-25 22:22:41.453710','2026-12-25 22:22:42.121163',NULL,NULL,NULL,NULL,6,'2026-12-25 22:22:41.938324',NULL,'Order #1042 (shipped, $153.00 paid: Heron Gooseneck Kettle - Black, House Blend Coffee - Whole bean)  ·  order1042@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('412bfe038fd987482e67a5db','1eabd319af9a710f8bf7eac6f13b402505a4ddaa9d699b1fad5412cbefe80d38','waiting',NULL,2,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-25 22:22:42.209964','2026-12-25 22:22:42.445302',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'handed_off','no_answer','policy','low',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('97079519b0341fd8c4bea73f','769c4bfbc26db72bfc0be21a1ca197d3c274c1e0711b90e6189159add665d2a2','waiting',NULL,2,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": {"kind": "refund", "intent": "refund", "number": "#1047", "email": "order1047@example.com", "said": ["I want a refund for the grinder from order #1047, order1047@example.com, because it is stiff"], "quantity": null, "wanted": "", "reason": "because it is stiff", "address": null, "asked": "consent", "stalls": 0, "shown": "refund of the grinder, order #1047, \u201cbecause it is stiff\u201d"}, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-26 13:05:27.354451','2026-12-26 13:05:27.715409',NULL,NULL,NULL,NULL,1,NULL,NULL,'Order #1047 (preparing, $116.00 paid: Millstone Hand Grinder, Drift Pour-Over Set)  ·  order1047@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('52037a0d6ee5a5f321196fcc','a089b309c576610bcb47204c62b64c9ef1cf676b7bf373a36c467aac59efdeff','waiting',NULL,9,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": {"kind": "return", "intent": "return_exchange", "number": "#1046", "email": "order1046@example.com", "said": ["I want to return something", "1046, order1046@example.com"], "quantity": 2, "wanted": "", "reason": "", "address": null, "asked": "reason", "stalls": 0, "shown": ""}, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-26 13:05:27.767146','2026-12-26 13:05:27.971108',NULL,NULL,NULL,'order1046@example.com',8,NULL,NULL,'Order #1046 (preparing, $61.50 paid: Pantry Jar - Medium)  ·  order1046@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','return_exchange','high',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('6cb906cdff781fdd5881c991','8fe65c8640730e64322c4411287b22518d8e5b842b33135cfeadfe82aae0d5d0','waiting',NULL,5,'{"asked_back": 1, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 1, "offered": [], "request": {"kind": "refund", "intent": "refund", "number": "1038", "email": "order1083@example.com", "said": ["I want my money back for everything", "1038, order1083@example.com"], "quantity": null, "wanted": "", "reason": "", "address": null, "asked": "order", "stalls": 0, "shown": ""}, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-26 13:05:27.980335','2026-12-26 13:05:28.156451',NULL,NULL,NULL,'order1083@example.com',3,NULL,NULL,NULL,NULL,'handed_off','high_risk','refund','high',0.0,0,0,1,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('0fceb3d181132cdba514e339','3a717484c3a36f9d2b8ca403ed794df591dd1d81444f54431b35134183c9f130','bot',NULL,2,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": "order1045@example.com", "last_order": "#1045", "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-26 13:05:28.178727','2026-12-26 13:05:28.238815',NULL,NULL,NULL,NULL,1,NULL,NULL,'Order #1045 (awaiting payment, $0.00 paid: Forge Cast Iron Skillet - 12-inch)  ·  order1045@example.com: Knew the order number and email (weak)',NULL,'answered',NULL,'order_status','medium',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('218d332b53dc0dedf632573e','efc76f4d47e4b343e3f6688220f3fede2ccca69bc39d1783fccc51571b039bb2','bot',NULL,4,'{"asked_back": 1, "finding_order": true, "order_number": "1041", "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-26 13:05:28.248291','2026-12-26 13:05:28.367101',NULL,NULL,NULL,NULL,3,NULL,NULL,NULL,NULL,'abandoned',NULL,'order_status','medium',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('0d8de02b39391be7bbdcd578','17eab7cc7745d059427cb5ad047f5be95311209a23fce56963dfd9582357f8a0','bot',NULL,2,'{"product": null, "offered": [], "asked_back": 1, "order_number": null, "email": null, "finding_order": true, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 11:37:31.414790','2027-01-02 11:37:32.321254',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'abandoned',NULL,'order_status','medium',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('0722c45072eb68a926d05ab6','73b38a2d16a147eb929249f79bfabe5ee6c0a8c843625f8f91cd1a0aab5499d8','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1044", "email": "order1044@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "refund", "intent": "refund", "number": "#1044", "email": "order1044@example.com", "picks": [], "wanted": "", "reason": "", "address": null, "asked": "reason", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 11:37:32.339330','2027-01-02 11:37:32.460485',NULL,NULL,NULL,'order1044@example.com',1,NULL,NULL,'Order #1044 (shipped, $61.50 paid: Cross-Back Apron - S/M)  ·  order1044@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0,0,0,'{"order": {"name": "#1044", "email": "order1044@example.com", "progress": "shipped", "shipped_at": "2026-12-18T15:00:00Z", "known_at": "2026-12-26T13:05:22.332265Z", "id": "1044", "customer": null, "currency": "USD", "paid": "61.50", "refunded": "0", "lines": [{"id": "1", "name": "Cross-Back Apron - S/M", "sku": "WF-123-SM", "quantity": 1, "price": "54.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-17T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-18T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1044@example.com", "proof": "matched", "customer": ""}, "key": "c726d2a94033ecc6a222ce68f1cea985"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('96cdb5d7e25700ccc86bfaf2','4079f86d81c199583f7df4bbed7c3a14d9d2d30a4f39d9eadab126073db6748b','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1040", "email": "order1040@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "return", "intent": "return_exchange", "number": "#1040", "email": "order1040@example.com", "picks": [], "wanted": "", "reason": "", "address": null, "asked": "items", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 11:37:32.475439','2027-01-02 11:37:32.624324',NULL,NULL,NULL,'order1040@example.com',1,NULL,NULL,'Order #1040 (shipped, $94.00 paid: Supper Bowls - Oat, Waffle Tea Towels - Sage)  ·  order1040@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','return_exchange','high',0.0,0,0,0,0,'{"order": {"name": "#1040", "email": "order1040@example.com", "progress": "shipped", "shipped_at": "2026-12-04T15:00:00Z", "known_at": "2026-12-26T13:05:22.332265Z", "id": "1040", "customer": null, "currency": "USD", "paid": "94.00", "refunded": "22.00", "lines": [{"id": "1", "name": "Supper Bowls - Oat", "sku": "WF-119-OAT", "quantity": 1, "price": "72.00", "tags": [], "refunded": 0, "unshipped": 0}, {"id": "2", "name": "Waffle Tea Towels - Sage", "sku": "WF-124-SAG", "quantity": 1, "price": "22.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-03T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-04T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1040@example.com", "proof": "matched", "customer": ""}, "key": "b70516a56b2e696dd85fb9234af6bec7"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('bf815c6c38891de4df0f13f4','cb772744a5242d9bbf8560dfbaef29b336a4adb33cc43aebf1552511c7caca18','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1041", "email": "order1041@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": {"kind": "exchange", "intent": "return_exchange", "number": "#1041", "email": "order1041@example.com", "picks": [], "wanted": "", "reason": "", "address": null, "asked": "wanted", "stalls": 0, "shown": "", "terms": "", "item_buttons": [], "action": "", "said": [], "quantity": null}, "form": null, "answers_an_agent": false}','2027-01-02 11:37:32.643647','2027-01-02 11:37:36.370229',NULL,NULL,NULL,'order1041@example.com',1,NULL,NULL,'Order #1041 (shipped, $128.00 paid: Kestrel Chef''s Knife)  ·  order1041@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','return_exchange','high',0.0,0,0,0,0,'{"order": {"name": "#1041", "email": "order1041@example.com", "progress": "shipped", "shipped_at": "2026-12-09T15:00:00Z", "known_at": "2026-12-26T13:05:22.332265Z", "id": "1041", "customer": null, "currency": "USD", "paid": "128.00", "refunded": "0", "lines": [{"id": "1", "name": "Kestrel Chef''s Knife", "sku": "WF-115", "quantity": 1, "price": "128.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-08T10:00:00Z", "parcels": [{"transit": "shipped", "shipped_at": "2026-12-09T15:00:00Z", "expected_at": null, "delivered_at": null, "carrier": "", "number": "", "link": ""}], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1041@example.com", "proof": "matched", "customer": ""}, "key": "fdcc6798dc02b7931d32929568925782"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('3c979dfd5812fdc725d38c52','8bf2a894589b8591926fdfe1abfdeea280865af653105b18b20d79d13cf2f800','waiting',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": "#1045", "email": "order1045@example.com", "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 11:37:36.378684','2027-01-02 11:37:36.485342',NULL,NULL,NULL,'order1045@example.com',1,NULL,NULL,'Order #1045 (awaiting payment, $0.00 paid: Forge Cast Iron Skillet - 12-inch)  ·  order1045@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','address_change','high',0.0,0,0,0,0,'{"order": {"name": "#1045", "email": "order1045@example.com", "progress": "awaiting_payment", "shipped_at": null, "known_at": "2026-12-26T13:05:22.332265Z", "id": "1045", "customer": null, "currency": "USD", "paid": "0", "refunded": "0", "lines": [{"id": "1", "name": "Forge Cast Iron Skillet - 12-inch", "sku": "WF-111-12I", "quantity": 1, "price": "110.00", "tags": [], "refunded": 0, "unshipped": 0}], "delivered_at": null, "tracking": [], "address": null, "recipient": {}, "placed_at": "2026-12-21T10:00:00Z", "parcels": [], "first_name": "", "is_with_warehouse": false, "manual_payment": ""}, "identity": {"email": "order1045@example.com", "proof": "matched", "customer": ""}, "key": "dbe956f607285c6d9983dbabb9b2fafd"}','{}','chat',NULL,NULL,NULL,'{}',NULL,0);
INSERT INTO "conversations" VALUES('9391dbfa1879df4514d51502','9bbef7ed72f3fce10c60ef4b66ecc9769db9932bd068a855052f855f25e70633','bot',NULL,2,'{"product": null, "offered": [], "asked_back": 0, "order_number": null, "email": null, "finding_order": false, "refuted": null, "failed_lookups": 0, "wants_code": false, "code": null, "is_awaited": false, "request": null, "form": null, "answers_an_agent": false}','2027-01-02 11:37:36.494183','2027-01-02 11:37:39.045077',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'answered',NULL,'shipping','low',0.0,0,0,0,0,NULL,'{}','chat',NULL,NULL,NULL,'{}',NULL,0);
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
CREATE TABLE gaps (
	id INTEGER NOT NULL, 
	product TEXT, 
	vector BLOB NOT NULL, 
	closed_at DATETIME, place TEXT, 
	CONSTRAINT pk_gaps PRIMARY KEY (id)
);
INSERT INTO "gaps" VALUES(1,NULL,X'47864DBD79AD16BC1C0DC33B7CCB393D15D923BC0E88933D0AEA01BDF2A2ECBCC4DAF13CD17DF4BC19369ABC0897FE3BF72C84BC9C5451BDE7F0FD3C080296BC2A9CC2BCE821FC3CD4E1D2BC2828483C9DBCC7BDFFD2343D1A24DA3C1506E83C95CDF2BAE0A3B9BD9D3C0CBC0FCCB43DCCF543BD1B5FABBC9DE0073D2BDD973CB3ABC13DA0C8533D697EC13D6F0B0BBD4B0E943CB19FE23C472075BC3027203C69B1C539724A19BD636F963C27EACCBCFB26023BF2CBBBBB4F26233D342040BD6A440EBB5B6E233C17CB183C2670C63CD4AC073DAD6605BD3991043D2917353D4C2F783D8B9616BCDEA0F3BA487B263D50C99FBBF020753D472A9EBDF3C1573D5DC4B6BD3106853D5D48023DC370913D2121DF3D197F00BE90526EBD747399BBE374253D04D78F3D84DE85BD84E38FBCDD38043CD27E86BD1601A6BD6F4401BD2B0E27BE172500BDC7F3A73DB9BB2D3C397C453DFEB3813A232212BDEBFCD23DEBDB0ABD399CA9BC3FEC6DBCCEF6DFBCD5BBACBCAFE5B3BD173A12BDEAF72E3D6C1E953CB78584BD8965733B961C423D71BC823B3B22973C54663FBD970EC23DCCFD913DAFFF493D223AA8BDDA4CB03C9821513C5D88F6BCBABC2FBD76E64A3BFB36D33D8A6122BDE8F596BD5E1F31BDD1FD333B2754D83B9BCED93D89026B3CD4F53EBCD494EEBA2649AD3B818713BDE85526BDEA4147BDA1F3C03C82A6CE89B808D13B72EFE23C1475583C07797B3D65692A3D74E244BC960585BD7C5442BDFA8A7ABD844663BCEFC0C13D822D0DBCEEB3BC3AE15315BD919594BDADED643D886A45BCEF62983D4DFB843C160D823CCF5775BD1075013C32B5D3BC4608853D4FEC3BBDF387D63D0A312D3D7AC9E43D1EB2A43D2495B03CF906193CB20751BDBDD2A63DC993A4BD6A07163D4410763D49F962BDD82040BD87F6263B70BE8E3D3ED2B3BDA6B7AFBD6B7FF2BCE3B7D33CD23F57BD4D2A43BD65DCDE3DA1B68C3DD424223E320A55BCA984273D9C9589BDFA53A1BD7202D93C61C8DEBB91A222BD09F7583D136A95BD539BEB3CB103A2BC4AE4D23B3E5E8A3CC90B81BD55E7483B85571D3D164D33BDE4C2B53C5BD4D1BC26E3343DA2ED21BD5A72D2BCD522363D9B7D84BC83CD52BD3DF33C3D5588063D822527BCC583333CC58E28BDCE5E463C4D4605BD9DFE433DEF8BBB3B9D628D3D4FE1AFBC7BF9F6BD784B1F3DCBA7DA3DB09C8DBD0AA031BD3CAC94BC4BA2BD3C82A46A3CB30D02BCC7BE56BD50398809AF8C38BDC92A7FBD928E93BC2860D5BAD221BE3DDEE1DBBC9F4E26BB498B03BD3E290FBD6B9D0EBBCF8A3A3DD7FE35BC20375E3DF49A37BD67AA193D8878EFBBBE9C753B3539833D53585F3DD33898BD537C07BC06C097BD6BFC95BB765A563C08879CBDD8B000BD38F81BBDE23D1C3D06F4F4BCDD08C7BD751BD13B082245BCE41098BDBF925D3CA1024D3C55EB82BA9E909CBC279E893C4F3B3BBDB1468F3D4F46CABD5384C0B78BE9AABD54622F3EE8936FBC18EC83BDDFBF84BA651447BD7496073EEDF7AC3B3FB968BC97AF283C5189073C7693BCBD2890D23A4E8D4B3D32ACACBC1F45F53CC730163D2847073DBBE6943CB12FF53C481CABBDD1DDEC3D017A8F3C22E5623C89A07D3DBBF7D53CB26BFBBDE0CD903DEEB38C3C947D60BDCF14DCBC1A1716BC53E3763D1A75A5BD2B5B473DD6C487BB50DC45BDEA5D943CE192C4BCB7F9903CB3A33E3D1970B53C3F930A3A1D04E3BDEB37BABC2AD3DE3CAC53873C4BAC3E3DCFE03FBD07D7613D1C55763DD9F896BD0329093D60DB64B2659209BDCF78E83C09C48D3D260F8ABD2F8D803CBCB3F1BCDEFE5B3DA40B4C3DBD0696BD4332BABB9635C2BB507414BCE91291BD492228BD4C119D3C759B9DBD8970073E6CBAF63CA243173AAD7707BD4FDCC33CE3E5CABC3E58F53C89E9B1BD3F6AD63AB1E9173DC32D533DFBC1463D6980163DD909933D1BD0853C687A9D3CA5EBBF3D3A0023BC79BD0ABD484873BDAACA7EBDCAD5EA39B8E2AE3C46BB283D4783D23C9151203D11788ABC694A723DBAC07C3CDC6E843D611A2B3CF9EB3E3BCF9822BD500327BD5B4FC9BC6EBE25BD8FAA7E3B67087FBB03909EBDF361C83AD536A83DC4F64D3C365AE73D15D3F4BC83A290BB13B0293D639A48BD5EF446BD',NULL,NULL);
CREATE TABLE generations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document TEXT NOT NULL, 
	format TEXT NOT NULL, 
	live BOOLEAN NOT NULL, 
	fingerprints JSON NOT NULL, 
	created_at DATETIME NOT NULL
, fresh_until DATETIME, report JSON);
INSERT INTO "generations" VALUES(2,'returns.md','text',1,'{"page  Returns": "68dcc644cdae0ba95062dc21"}','2026-12-25 22:22:37.318758',NULL,NULL);
INSERT INTO "generations" VALUES(4,'orders.csv','Shopify orders',1,'{"order #1036": "bd33840cc3b14c49628dea53", "order #1037": "0047565c57c290366b162735", "order #1038": "08a7631992de4fb7f4ba660c", "order #1039": "7c737a56d957db4209bc4a26", "order #1040": "0b2a7c926f1cfbf7460d97d0", "order #1041": "5bc6c654a07f940c6a1e0454", "order #1042": "98905a5915e7ba804dd88c7c", "order #1043": "7138ab4ad95ee117a127dbb5", "order #1044": "c6e69f62992e44a84e8d4c21", "order #1045": "a973bc8fe7aaeef665c8fac4", "order #1046": "94850fbefc7446e0ca48a882", "order #1047": "d5a4cd1327bacf3e8f4724c7"}','2026-12-26 13:05:22.332265',NULL,NULL);
INSERT INTO "generations" VALUES(5,'shipping.md','text',1,'{"page  Shipping": "2e74d886001ef7e57d7261ed"}','2027-01-02 11:37:26.214718',NULL,'{"document": "shipping.md", "format": "text", "products": 0, "variants": 0, "pages": 1, "orders": 0, "added": 1, "changed": 0, "removed": 0, "skipped": [], "embedded": 3, "notes": ["\"Shipping\" gave almost no text: 14 words. Text in pictures, or loaded by script, is not read."], "changes": [], "extras": {}}');
INSERT INTO "generations" VALUES(6,'articles.json','articles or macros',1,'{"page  Lost parcel": "08a219fa069a6b5ef21f955f"}','2027-01-02 11:37:26.221100',NULL,'{"document": "articles.json", "format": "articles or macros", "products": 0, "variants": 0, "pages": 1, "orders": 0, "added": 1, "changed": 0, "removed": 0, "skipped": [], "embedded": 1, "notes": [], "changes": [], "extras": {}}');
INSERT INTO "generations" VALUES(7,'products.csv','product spreadsheet',1,'{"product pebble-bowl": "46182f26d5ccea4ceedfcf91"}','2027-01-02 11:37:26.224928',NULL,'{"document": "products.csv", "format": "product spreadsheet", "products": 1, "variants": 1, "pages": 0, "orders": 0, "added": 0, "changed": 1, "removed": 0, "skipped": [], "embedded": 2, "notes": [], "changes": ["Pebble Bowl has changed."], "extras": {}}');
CREATE TABLE guesses (
	id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (id)
);
INSERT INTO "guesses" VALUES(1,'c92332710628160d00ac8b88490c1a412dff7ffae7e5267ceea1e843d4f3a59e','2026-12-26 13:05:28.163041');
INSERT INTO "guesses" VALUES(2,'6664e7eed0f5cda47c7f58a6c842526a2c12d2b64790cb47455dbfeca196002f','2026-12-26 13:05:28.163053');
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
INSERT INTO "handoffs" VALUES(1,'59d6b6fdd741472e3cf9b53b',2,'high_risk',1,'2026-12-25 22:22:41.551464','2026-12-25 22:22:41.793504',NULL,2,2,0,0,NULL,'2026-12-25 22:22:41.932823');
INSERT INTO "handoffs" VALUES(2,'412bfe038fd987482e67a5db',4,'no_answer',NULL,'2026-12-25 22:22:42.448605',NULL,NULL,2,0,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(3,'97079519b0341fd8c4bea73f',5,'high_risk',NULL,'2026-12-26 13:05:27.740804',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(4,'52037a0d6ee5a5f321196fcc',6,'high_risk',NULL,'2026-12-26 13:05:27.815403',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(5,'6cb906cdff781fdd5881c991',10,'high_risk',NULL,'2026-12-26 13:05:28.045974',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(6,'0722c45072eb68a926d05ab6',16,'high_risk',NULL,'2027-01-02 11:37:32.467412',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(7,'96cdb5d7e25700ccc86bfaf2',17,'high_risk',NULL,'2027-01-02 11:37:32.631327',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(8,'bf815c6c38891de4df0f13f4',18,'high_risk',NULL,'2027-01-02 11:37:36.373094',NULL,NULL,2,2,0,0,NULL,NULL);
INSERT INTO "handoffs" VALUES(9,'3c979dfd5812fdc725d38c52',19,'high_risk',NULL,'2027-01-02 11:37:36.488104',NULL,NULL,2,3,0,0,NULL,NULL);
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
INSERT INTO "labels" VALUES(1,'thumb',1,NULL,'2026-12-25 22:22:41.408953');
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
INSERT INTO "messages" VALUES('6006b131f07eaa288b9642c1',1,'shopper','How much is the pebble bowl?','0df0c8622c004fffb36cacafd94859d4',NULL,NULL,'{}','2026-12-25 22:22:40.347808',NULL,NULL);
INSERT INTO "messages" VALUES('6006b131f07eaa288b9642c1',2,'bot','The Pebble Bowl is $12.00.',NULL,NULL,NULL,'{"decision": "answer", "sources": [{"title": "Pebble Bowl", "url": "", "quote": "The Pebble Bowl is $12.00."}], "choices": [], "products": [{"handle": "pebble-bowl", "title": "Pebble Bowl", "url": "", "image": "", "price": "$12.00", "stock": ""}], "helpful": true}','2026-12-25 22:22:41.351784',NULL,NULL);
INSERT INTO "messages" VALUES('6006b131f07eaa288b9642c1',3,'system','This chat is closed. Write again whenever you need us.',NULL,NULL,NULL,'{}','2026-12-25 22:22:41.430437',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',1,'shopper','I want a refund for the kettle from order #1042, order1042@example.com, because it leaks','0e73273eb8f340259d20ddf97edca9d7',NULL,NULL,'{}','2026-12-25 22:22:41.468455',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. Here is the request: refund of the kettle, order #1042, “because it leaks”. Shall I send it for approval?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [{"text": "Yes, send it", "product": null}, {"text": "No", "product": null}], "products": []}','2026-12-25 22:22:41.542994',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',3,'shopper','Yes.','36a962ff593b422e8f7356c3ac888fd1',NULL,NULL,'{}','2026-12-25 22:22:41.615881',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',4,'bot','Thanks. I''ve added it for the team, who will reply here.

Nothing changes until a person approves it.',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2026-12-25 22:22:41.719838',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',5,'system','Agent One joined the chat.',NULL,NULL,NULL,'{}','2026-12-25 22:22:41.796500',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',6,'shopper','kettle.png','799f925eb45542bf8c966b45abfc3f8e',NULL,NULL,'{"attachment": {"id": "2a69e85a18dabf511c9c6ae2", "name": "kettle.png", "type": "image/png"}}','2026-12-25 22:22:41.866039',NULL,NULL);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',7,'agent','Grüße! Looking now.',NULL,NULL,1,'{}','2026-12-25 22:22:41.939987',NULL,1);
INSERT INTO "messages" VALUES('59d6b6fdd741472e3cf9b53b',8,'system','Your refund for order #1042 is approved, and is now a to-do for our staff. It hasn''t been made yet.',NULL,NULL,NULL,'{"request": "by_hand"}','2026-12-25 22:22:42.121997',NULL,NULL);
INSERT INTO "messages" VALUES('412bfe038fd987482e67a5db',1,'shopper','Do you have a wedding registry?','6d993ae09236461e99fecef98c4db90c',NULL,NULL,'{}','2026-12-25 22:22:42.272555',NULL,NULL);
INSERT INTO "messages" VALUES('412bfe038fd987482e67a5db',2,'bot','I can''t find that in the shop''s information. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2026-12-25 22:22:42.442198',NULL,NULL);
INSERT INTO "messages" VALUES('97079519b0341fd8c4bea73f',1,'shopper','I want a refund for the grinder from order #1047, order1047@example.com, because it is stiff','m0',NULL,NULL,'{}','2026-12-26 13:05:27.383650',NULL,NULL);
INSERT INTO "messages" VALUES('97079519b0341fd8c4bea73f',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. Here is the request: refund of the grinder, order #1047, “because it is stiff”. Shall I send it for approval?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [{"text": "Yes, send it", "product": null}, {"text": "No", "product": null}], "products": []}','2026-12-26 13:05:27.711175',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',1,'shopper','I want to return something','m0',NULL,NULL,'{}','2026-12-26 13:05:27.772834',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',2,'bot','This needs a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:27.810493',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',3,'shopper','1046, order1046@example.com','m1',NULL,NULL,'{}','2026-12-26 13:05:27.823387',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',4,'system','Thanks. If you''ve left by the time we reply, we''ll write to order1046@example.com.',NULL,NULL,NULL,'{"has_email": true}','2026-12-26 13:05:27.826437',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',5,'bot','How many of what you ordered?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:27.870832',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',6,'shopper','the jars','m2',NULL,NULL,'{}','2026-12-26 13:05:27.883645',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',7,'bot','How many of what you ordered?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:27.921833',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',8,'shopper','2','m3',NULL,NULL,'{}','2026-12-26 13:05:27.931555',NULL,NULL);
INSERT INTO "messages" VALUES('52037a0d6ee5a5f321196fcc',9,'bot','What''s the reason?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:27.972364',NULL,NULL);
INSERT INTO "messages" VALUES('6cb906cdff781fdd5881c991',1,'shopper','I want my money back for everything','m0',NULL,NULL,'{}','2026-12-26 13:05:27.985556',NULL,NULL);
INSERT INTO "messages" VALUES('6cb906cdff781fdd5881c991',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:28.041272',NULL,NULL);
INSERT INTO "messages" VALUES('6cb906cdff781fdd5881c991',3,'shopper','1038, order1083@example.com','m1',NULL,NULL,'{}','2026-12-26 13:05:28.061470',NULL,NULL);
INSERT INTO "messages" VALUES('6cb906cdff781fdd5881c991',4,'system','Thanks. If you''ve left by the time we reply, we''ll write to order1083@example.com.',NULL,NULL,NULL,'{"has_email": true}','2026-12-26 13:05:28.069124',NULL,NULL);
INSERT INTO "messages" VALUES('6cb906cdff781fdd5881c991',5,'bot','I couldn''t find an order with that number and email. Could you check both?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2026-12-26 13:05:28.164452',NULL,NULL);
INSERT INTO "messages" VALUES('0fceb3d181132cdba514e339',1,'shopper','Where is order 1045? order1045@example.com','m0',NULL,NULL,'{}','2026-12-26 13:05:28.184262',NULL,NULL);
INSERT INTO "messages" VALUES('0fceb3d181132cdba514e339',2,'bot','Please note: Parcels are late this week.

Order #1045 is waiting for its payment to clear, and hasn''t shipped yet, as of December 26.',NULL,NULL,NULL,'{"decision": "answer", "sources": [{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}], "choices": [], "products": []}','2026-12-26 13:05:28.240048',NULL,NULL);
INSERT INTO "messages" VALUES('218d332b53dc0dedf632573e',1,'shopper','Where is my order?','m0',NULL,NULL,'{}','2026-12-26 13:05:28.253753',NULL,NULL);
INSERT INTO "messages" VALUES('218d332b53dc0dedf632573e',2,'bot','Please note: Parcels are late this week.

I can check that. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}], "choices": [], "products": []}','2026-12-26 13:05:28.303650',NULL,NULL);
INSERT INTO "messages" VALUES('218d332b53dc0dedf632573e',3,'shopper','1041','m1',NULL,NULL,'{}','2026-12-26 13:05:28.321262',NULL,NULL);
INSERT INTO "messages" VALUES('218d332b53dc0dedf632573e',4,'bot','Please note: Parcels are late this week.

Thanks. Which email did you order with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}], "choices": [], "products": []}','2026-12-26 13:05:28.368497',NULL,NULL);
INSERT INTO "messages" VALUES('0d8de02b39391be7bbdcd578',1,'shopper','Where is my order?','m0',NULL,NULL,'{}','2027-01-02 11:37:31.429554',NULL,NULL);
INSERT INTO "messages" VALUES('0d8de02b39391be7bbdcd578',2,'bot','I can check that. What''s the order number, and the email you ordered with?',NULL,NULL,NULL,'{"decision": "clarify", "sources": [], "choices": [], "products": []}','2027-01-02 11:37:32.322992',NULL,NULL);
INSERT INTO "messages" VALUES('0722c45072eb68a926d05ab6',1,'shopper','I want a refund for order #1044, order1044@example.com','m0',NULL,NULL,'{}','2027-01-02 11:37:32.352944',NULL,NULL);
INSERT INTO "messages" VALUES('0722c45072eb68a926d05ab6',2,'bot','Refunds are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What''s the reason?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 11:37:32.459332',NULL,NULL);
INSERT INTO "messages" VALUES('96cdb5d7e25700ccc86bfaf2',1,'shopper','I''d like to return order #1040, order1040@example.com','m0',NULL,NULL,'{}','2027-01-02 11:37:32.480135',NULL,NULL);
INSERT INTO "messages" VALUES('96cdb5d7e25700ccc86bfaf2',2,'bot','Returns and exchanges are decided by a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. Which items is it about?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [{"text": "Everything", "product": null}], "products": []}','2027-01-02 11:37:32.623208',NULL,NULL);
INSERT INTO "messages" VALUES('bf815c6c38891de4df0f13f4',1,'shopper','Can I exchange something from order #1041? order1041@example.com','m0',NULL,NULL,'{}','2027-01-02 11:37:32.652994',NULL,NULL);
INSERT INTO "messages" VALUES('bf815c6c38891de4df0f13f4',2,'bot','This needs a person. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.

Meanwhile, I can get it ready for them. What would you like instead?',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [{"text": "The same again", "product": null}], "products": []}','2027-01-02 11:37:36.366301',NULL,NULL);
INSERT INTO "messages" VALUES('3c979dfd5812fdc725d38c52',1,'shopper','Please change the delivery address of order #1045, order1045@example.com','m0',NULL,NULL,'{}','2027-01-02 11:37:36.388550',NULL,NULL);
INSERT INTO "messages" VALUES('3c979dfd5812fdc725d38c52',2,'bot','I can''t change an order myself, and it may still ship until a person confirms. I''ve asked someone from the team to join, and they''ll reply here as soon as they''re free.',NULL,NULL,NULL,'{"decision": "escalate", "sources": [], "choices": [], "products": []}','2027-01-02 11:37:36.484227',NULL,NULL);
INSERT INTO "messages" VALUES('9391dbfa1879df4514d51502',1,'shopper','How much is shipping to Canada?','m0',NULL,NULL,'{}','2027-01-02 11:37:36.505127',NULL,NULL);
INSERT INTO "messages" VALUES('9391dbfa1879df4514d51502',2,'bot','Canada: $19.',NULL,NULL,NULL,'{"decision": "answer", "sources": [{"title": "Shipping", "url": "", "quote": "Country: Canada; Shipping rate: $19"}], "choices": [], "products": []}','2027-01-02 11:37:39.046724',NULL,NULL);
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	topics JSON NOT NULL, 
	product TEXT, 
	expires_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (id)
);
INSERT INTO "notices" VALUES(1,'Parcels are late this week.','[]',NULL,'2026-12-28 22:22:42.560565','2026-12-25 22:22:42.571680');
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
INSERT INTO "order_lines" VALUES(3,2,'Morning Mug - Oat','WF-101-OAT',2,'24.00');
INSERT INTO "order_lines" VALUES(4,3,'Tide Glass Carafe','WF-121',1,'34.00');
INSERT INTO "order_lines" VALUES(5,4,'Hearth Dutch Oven - Paprika','WF-112-PAP',1,'189.00');
INSERT INTO "order_lines" VALUES(6,4,'Beech Spoon Set','WF-118',1,'26.00');
INSERT INTO "order_lines" VALUES(7,5,'Kestrel Bread Knife','WF-116',1,'96.00');
INSERT INTO "order_lines" VALUES(8,6,'Supper Bowls - Oat','WF-119-OAT',1,'72.00');
INSERT INTO "order_lines" VALUES(9,6,'Waffle Tea Towels - Sage','WF-124-SAG',1,'22.00');
INSERT INTO "order_lines" VALUES(10,7,'Kestrel Chef''s Knife','WF-115',1,'128.00');
INSERT INTO "order_lines" VALUES(11,8,'Heron Gooseneck Kettle - Black','WF-105-BLA',1,'119.00');
INSERT INTO "order_lines" VALUES(12,8,'House Blend Coffee - Whole bean','WF-109-WHO',2,'17.00');
INSERT INTO "order_lines" VALUES(13,9,'Harbor Teapot - Sage','WF-104-SAG',1,'58.00');
INSERT INTO "order_lines" VALUES(14,9,'Orchard Breakfast Tea','WF-110',1,'12.00');
INSERT INTO "order_lines" VALUES(15,10,'Cross-Back Apron - S/M','WF-123-SM',1,'54.00');
INSERT INTO "order_lines" VALUES(16,11,'Forge Cast Iron Skillet - 12-inch','WF-111-12I',1,'110.00');
INSERT INTO "order_lines" VALUES(17,12,'Pantry Jar - Medium','WF-122-MED',3,'18.00');
INSERT INTO "order_lines" VALUES(18,13,'Millstone Hand Grinder','WF-108',1,'74.00');
INSERT INTO "order_lines" VALUES(19,13,'Drift Pour-Over Set','WF-106',1,'42.00');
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
INSERT INTO "orders" VALUES(2,4,'#1036','1036','order1036@example.com','paid','fulfilled','USD','55.50','0.00','2026-11-02 10:00:00.000000','2026-11-03 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(3,4,'#1037','1037','order1037@example.com','refunded','fulfilled','USD','41.50','41.50','2026-11-09 10:00:00.000000','2026-11-10 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(4,4,'#1038','1038','order1038@example.com','paid','fulfilled','USD','215.00','0.00','2026-11-21 10:00:00.000000','2026-11-23 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(5,4,'#1039','1039','order1039@example.com','refunded','unfulfilled','USD','96.00','96.00','2026-11-28 10:00:00.000000',NULL,'2026-11-28 10:40:00.000000');
INSERT INTO "orders" VALUES(6,4,'#1040','1040','order1040@example.com','partially_refunded','fulfilled','USD','94.00','22.00','2026-12-03 10:00:00.000000','2026-12-04 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(7,4,'#1041','1041','order1041@example.com','paid','fulfilled','USD','128.00','0.00','2026-12-08 10:00:00.000000','2026-12-09 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(8,4,'#1042','1042','order1042@example.com','paid','fulfilled','USD','153.00','0.00','2026-12-14 10:00:00.000000','2026-12-15 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(9,4,'#1043','1043','order1043@example.com','paid','partial','USD','77.50','0.00','2026-12-16 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(10,4,'#1044','1044','order1044@example.com','paid','fulfilled','USD','61.50','0.00','2026-12-17 10:00:00.000000','2026-12-18 15:00:00.000000',NULL);
INSERT INTO "orders" VALUES(11,4,'#1045','1045','order1045@example.com','pending','unfulfilled','USD','110.00','0.00','2026-12-21 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(12,4,'#1046','1046','order1046@example.com','paid','unfulfilled','USD','61.50','0.00','2026-12-22 10:00:00.000000',NULL,NULL);
INSERT INTO "orders" VALUES(13,4,'#1047','1047','order1047@example.com','paid','unfulfilled','USD','116.00','0.00','2026-12-23 10:00:00.000000',NULL,NULL);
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
INSERT INTO "outbox" VALUES(1,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Waiting for a person again"}','done',1,'2026-12-25 22:22:56.588639',NULL,'2026-12-25 22:22:41.553490','slack',2,NULL);
INSERT INTO "outbox" VALUES(2,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 3}','done',1,'2026-12-25 22:22:56.682887',NULL,'2026-12-25 22:22:41.621511','slack',2,NULL);
INSERT INTO "outbox" VALUES(3,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 4}','done',1,'2026-12-25 22:22:56.755176',NULL,'2026-12-25 22:22:41.726023','slack',3,NULL);
INSERT INTO "outbox" VALUES(4,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Needs approval", "approval": 1}','done',1,'2026-12-25 22:22:56.835164',NULL,'2026-12-25 22:22:41.731477','slack',3,NULL);
INSERT INTO "outbox" VALUES(5,'59d6b6fdd741472e3cf9b53b','card','{}','done',1,'2026-12-25 22:22:56.907229',NULL,'2026-12-25 22:22:41.797641','slack',3,NULL);
INSERT INTO "outbox" VALUES(6,'59d6b6fdd741472e3cf9b53b','hint','{"user": "U1", "text": "It''s yours, and only your replies reach the shopper. Everything that you write in its thread is sent, except what follows // and messages that mention a colleague.", "in_channel": true}','done',1,'2026-12-25 22:22:56.964840',NULL,'2026-12-25 22:22:41.799337','slack',3,NULL);
INSERT INTO "outbox" VALUES(7,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 6}','done',1,'2026-12-25 22:22:57.045045',NULL,'2026-12-25 22:22:41.872032','slack',3,NULL);
INSERT INTO "outbox" VALUES(8,'59d6b6fdd741472e3cf9b53b','tick','{"channel": "C1", "ts": "1798237361.882687"}','done',1,'2026-12-25 22:22:57.194907',NULL,'2026-12-25 22:22:41.943572','slack',3,NULL);
INSERT INTO "outbox" VALUES(9,'59d6b6fdd741472e3cf9b53b','execute','{"approval": 1}','done',1,'2026-12-25 22:22:57.017686',NULL,'2026-12-25 22:22:41.987898','store',3,NULL);
INSERT INTO "outbox" VALUES(10,'59d6b6fdd741472e3cf9b53b','card','{"announce": null, "approval": 1}','done',1,'2026-12-25 22:22:57.229453',NULL,'2026-12-25 22:22:41.988739','slack',2,NULL);
INSERT INTO "outbox" VALUES(11,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Approved: to do by hand", "approval": 1}','done',1,'2026-12-25 22:22:57.326612',NULL,'2026-12-25 22:22:42.125615','slack',2,NULL);
INSERT INTO "outbox" VALUES(12,'412bfe038fd987482e67a5db','card','{"announce": "Waiting for a person again"}','done',1,'2026-12-25 22:22:57.518211',NULL,'2026-12-25 22:22:42.450020','slack',0,NULL);
INSERT INTO "outbox" VALUES(13,'97079519b0341fd8c4bea73f','card','{"announce": "Waiting for a person again"}','pending',0,'2026-12-26 13:05:27.754959',NULL,'2026-12-26 13:05:27.754968','slack',2,NULL);
INSERT INTO "outbox" VALUES(14,'52037a0d6ee5a5f321196fcc','card','{"announce": "Waiting for a person again"}','pending',0,'2026-12-26 13:05:27.816714',NULL,'2026-12-26 13:05:27.816717','slack',2,NULL);
INSERT INTO "outbox" VALUES(15,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 3}','pending',0,'2026-12-26 13:05:27.826719',NULL,'2026-12-26 13:05:27.826722','slack',-1,NULL);
INSERT INTO "outbox" VALUES(16,'52037a0d6ee5a5f321196fcc','card','{}','pending',0,'2026-12-26 13:05:27.828230',NULL,'2026-12-26 13:05:27.828233','slack',-1,NULL);
INSERT INTO "outbox" VALUES(17,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 5}','pending',0,'2026-12-26 13:05:27.875149',NULL,'2026-12-26 13:05:27.875155','slack',-1,NULL);
INSERT INTO "outbox" VALUES(18,'52037a0d6ee5a5f321196fcc','card','{}','pending',0,'2026-12-26 13:05:27.876805',NULL,'2026-12-26 13:05:27.876811','slack',-1,NULL);
INSERT INTO "outbox" VALUES(19,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 6}','pending',0,'2026-12-26 13:05:27.886658',NULL,'2026-12-26 13:05:27.886664','slack',-1,NULL);
INSERT INTO "outbox" VALUES(20,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 7}','pending',0,'2026-12-26 13:05:27.924338',NULL,'2026-12-26 13:05:27.924344','slack',-1,NULL);
INSERT INTO "outbox" VALUES(21,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 8}','pending',0,'2026-12-26 13:05:27.934099',NULL,'2026-12-26 13:05:27.934105','slack',-1,NULL);
INSERT INTO "outbox" VALUES(22,'52037a0d6ee5a5f321196fcc','mirror','{"seq": 9}','pending',0,'2026-12-26 13:05:27.974933',NULL,'2026-12-26 13:05:27.974937','slack',-1,NULL);
INSERT INTO "outbox" VALUES(23,'6cb906cdff781fdd5881c991','card','{"announce": "Waiting for a person again"}','pending',0,'2026-12-26 13:05:28.047344',NULL,'2026-12-26 13:05:28.047348','slack',2,NULL);
INSERT INTO "outbox" VALUES(24,'6cb906cdff781fdd5881c991','mirror','{"seq": 3}','pending',0,'2026-12-26 13:05:28.069521',NULL,'2026-12-26 13:05:28.069525','slack',-1,NULL);
INSERT INTO "outbox" VALUES(25,'6cb906cdff781fdd5881c991','card','{}','pending',0,'2026-12-26 13:05:28.076309',NULL,'2026-12-26 13:05:28.076320','slack',-1,NULL);
INSERT INTO "outbox" VALUES(26,'6cb906cdff781fdd5881c991','mirror','{"seq": 5}','pending',0,'2026-12-26 13:05:28.172492',NULL,'2026-12-26 13:05:28.172498','slack',-1,NULL);
INSERT INTO "outbox" VALUES(27,'0722c45072eb68a926d05ab6','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 11:37:32.469470',NULL,'2027-01-02 11:37:32.470997','slack',2,NULL);
INSERT INTO "outbox" VALUES(28,'96cdb5d7e25700ccc86bfaf2','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 11:37:32.632141',NULL,'2027-01-02 11:37:32.632485','slack',2,NULL);
INSERT INTO "outbox" VALUES(29,'bf815c6c38891de4df0f13f4','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 11:37:36.373910',NULL,'2027-01-02 11:37:36.374259','slack',2,NULL);
INSERT INTO "outbox" VALUES(30,'3c979dfd5812fdc725d38c52','card','{"announce": "Waiting for a person again"}','pending',0,'2027-01-02 11:37:36.488937',NULL,'2027-01-02 11:37:36.489283','slack',3,NULL);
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
INSERT INTO "passages" VALUES(2,2,NULL,'Returns','','Returns','You can return anything within 45 days.');
INSERT INTO "passages" VALUES(3,5,NULL,'Shipping','','Shipping','Gift wrapping costs $6.');
INSERT INTO "passages" VALUES(4,5,NULL,'Shipping','','Shipping','Country: Canada; Shipping rate: $19');
INSERT INTO "passages" VALUES(5,5,NULL,'Shipping','','Shipping','Country: Australia; Shipping rate: $31');
INSERT INTO "passages" VALUES(6,6,NULL,'Lost parcel','','Lost parcel','Take 20% off.');
INSERT INTO "passages" VALUES(7,7,'pebble-bowl','Pebble Bowl','','','Holds a pint.');
INSERT INTO "passages" VALUES(8,7,'pebble-bowl','Pebble Bowl','','','Material: Stoneware');
CREATE TABLE passes (
	token_hash TEXT NOT NULL, 
	agent_id INTEGER NOT NULL, 
	is_link BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, link_hash TEXT, 
	CONSTRAINT pk_passes PRIMARY KEY (token_hash), 
	CONSTRAINT fk_passes_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
INSERT INTO "passes" VALUES('dffa3ae368ac8817536f207fae57cba5f70155ede62e373970e347e12a569f5c',2,0,'2027-01-08 22:22:39.954753',NULL);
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
INSERT INTO "products" VALUES(2,7,'pebble-bowl','Pebble Bowl','','','[]','{"Material": "Stoneware"}','','','{}');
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
INSERT INTO "remarks" VALUES('59d6b6fdd741472e3cf9b53b','C1 1798237361.882687',1,1,0.0,'A note','[]',7,1,'2026-12-25 22:22:41.882687');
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
INSERT INTO "revisions" VALUES('lessons',1);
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
INSERT INTO "rounds" VALUES(1,0.05,3.49999999999999963917e-02,300,'{"origin": "Fitted by benchmarks/fit.py on 1239 questions: ePQA''s, labelled by its annotators, and three shops'' model-written, model-labelled ones.", "models": [{"weights": {"estimate": 1.0}, "bias": 0.0}], "curve": [{"threshold": 0.99, "share": 0.0, "error": 0.01}, {"threshold": 0.98, "share": 0.0596, "error": 0.007}, {"threshold": 0.97, "share": 0.1126, "error": 0.0061}, {"threshold": 0.96, "share": 0.1623, "error": 0.0056}, {"threshold": 0.95, "share": 0.1788, "error": 0.0056}, {"threshold": 0.94, "share": 0.197, "error": 0.0058}, {"threshold": 0.93, "share": 0.2119, "error": 0.0059}, {"threshold": 0.92, "share": 0.2301, "error": 0.018}, {"threshold": 0.91, "share": 0.2533, "error": 0.0174}, {"threshold": 0.9, "share": 0.2666, "error": 0.0171}, {"threshold": 0.89, "share": 0.2815, "error": 0.0169}, {"threshold": 0.88, "share": 0.2997, "error": 0.0166}, {"threshold": 0.87, "share": 0.3212, "error": 0.0208}, {"threshold": 0.86, "share": 0.3411, "error": 0.0203}, {"threshold": 0.85, "share": 0.3576, "error": 0.0281}, {"threshold": 0.84, "share": 0.3675, "error": 0.0277}, {"threshold": 0.83, "share": 0.3775, "error": 0.0274}, {"threshold": 0.82, "share": 0.394, "error": 0.0343}, {"threshold": 0.81, "share": 0.4023, "error": 0.034}, {"threshold": 0.8, "share": 0.4172, "error": 0.044}, {"threshold": 0.79, "share": 0.4238, "error": 0.0471}, {"threshold": 0.78, "share": 0.4387, "error": 0.0495}, {"threshold": 0.77, "share": 0.4536, "error": 0.0517}, {"threshold": 0.76, "share": 0.4636, "error": 0.051}, {"threshold": 0.75, "share": 0.4752, "error": 0.0566}, {"threshold": 0.74, "share": 0.4851, "error": 0.0558}, {"threshold": 0.73, "share": 0.495, "error": 0.0551}, {"threshold": 0.72, "share": 0.5017, "error": 0.0577}, {"threshold": 0.71, "share": 0.5116, "error": 0.0599}, {"threshold": 0.7, "share": 0.5166, "error": 0.0595}, {"threshold": 0.69, "share": 0.5281, "error": 0.0587}, {"threshold": 0.68, "share": 0.5298, "error": 0.0586}, {"threshold": 0.67, "share": 0.5348, "error": 0.0611}, {"threshold": 0.66, "share": 0.5364, "error": 0.061}, {"threshold": 0.65, "share": 0.5414, "error": 0.0662}, {"threshold": 0.64, "share": 0.543, "error": 0.0661}, {"threshold": 0.63, "share": 0.5513, "error": 0.0738}, {"threshold": 0.62, "share": 0.5579, "error": 0.0759}, {"threshold": 0.61, "share": 0.5596, "error": 0.0785}, {"threshold": 0.6, "share": 0.5629, "error": 0.0809}, {"threshold": 0.59, "share": 0.5662, "error": 0.0806}, {"threshold": 0.58, "share": 0.5712, "error": 0.0855}, {"threshold": 0.57, "share": 0.5762, "error": 0.0903}, {"threshold": 0.56, "share": 0.5828, "error": 0.0922}, {"threshold": 0.55, "share": 0.5844, "error": 0.0947}, {"threshold": 0.54, "share": 0.5877, "error": 0.0969}, {"threshold": 0.53, "share": 0.5894, "error": 0.0968}, {"threshold": 0.52, "share": 0.5927, "error": 0.1016}, {"threshold": 0.51, "share": 0.5927, "error": 0.1016}, {"threshold": 0.5, "share": 0.5944, "error": 0.1039}, {"threshold": 0.49, "share": 0.5944, "error": 0.1039}, {"threshold": 0.48, "share": 0.6026, "error": 0.1132}, {"threshold": 0.47, "share": 0.6026, "error": 0.1132}, {"threshold": 0.46, "share": 0.6109, "error": 0.1171}, {"threshold": 0.45, "share": 0.6109, "error": 0.1171}, {"threshold": 0.44, "share": 0.6126, "error": 0.1194}, {"threshold": 0.43, "share": 0.6192, "error": 0.1186}, {"threshold": 0.42, "share": 0.6225, "error": 0.1206}, {"threshold": 0.41, "share": 0.6291, "error": 0.1246}, {"threshold": 0.4, "share": 0.6325, "error": 0.1291}, {"threshold": 0.39, "share": 0.6341, "error": 0.1312}, {"threshold": 0.38, "share": 0.6358, "error": 0.131}, {"threshold": 0.37, "share": 0.6391, "error": 0.133}, {"threshold": 0.36, "share": 0.6391, "error": 0.133}, {"threshold": 0.35, "share": 0.6407, "error": 0.1327}, {"threshold": 0.34, "share": 0.6407, "error": 0.1327}, {"threshold": 0.33, "share": 0.6407, "error": 0.1327}, {"threshold": 0.32, "share": 0.644, "error": 0.1371}, {"threshold": 0.31, "share": 0.6474, "error": 0.139}, {"threshold": 0.3, "share": 0.6474, "error": 0.139}]}','[0.94, 0.93, 0.92, 0.91, 0.9, 0.89, 0.88, 0.87, 0.86, 0.85, 0.84, 0.83, 0.82, 0.81, 0.8, 0.79, 0.78, 0.77, 0.76, 0.75, 0.74, 0.73, 0.72, 0.71, 0.7, 0.69, 0.68, 0.67, 0.66, 0.65, 0.64, 0.63]',8.71640043812282883095e-01,'candor/reader','b76b87029091ff7c','a3ea12b0320a3af9',NULL,'2026-12-25 22:22:42.609368','2027-01-01 22:22:42.609370','collecting',NULL,NULL,NULL,'[]');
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
INSERT INTO "saved_answers" VALUES(1,'Do you gift wrap?','Yes, for free.',NULL,'approved','Shipping changed at this line: “Gift wrapping costs $6.”',NULL,2,'2027-01-02 11:37:26.258904','[]');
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
INSERT INTO "scored_drafts" VALUES(1,1,'6006b131f07eaa288b9642c1','candor/reader','b76b87029091ff7c','How much is the pebble bowl?','["Taken to be about the Pebble Bowl"]','The Pebble Bowl is $12.00.','[{"title": "Pebble Bowl", "url": "", "quote": "The Pebble Bowl is $12.00."}]','{"answers": 0.929324049646932, "reading": 0.5, "covered": 1.0, "near_miss": 0.0, "verdict": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "retrieval": 0.9354930049476549, "lead": 0.9339837174595945, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.929324049646932, "token_min": 0.929324049646932, "token_fact": 0.929324049646932, "token_entropy": 0.25538392160737944, "token_margin": 0.8586480992938641, "stated": null, "inferred": 0.0, "estimate": 0.9840666666666665, "calls": 1.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','',1,NULL,'2026-12-25 22:22:41.355199',9.84066666666666534091e-01);
INSERT INTO "scored_drafts" VALUES(2,18,'bf815c6c38891de4df0f13f4','candor/reader','0f85a0ef22aa8455','Can I exchange something from order #1041? order1041@example.com','[]','We''ve been asked “Do you gift wrap?” Yes, for free.','[{"title": "Answer from our team", "url": "", "quote": "Yes, for free."}]','{"miscalculated": null, "verified": null, "verifier_chance": null, "answers": 0.009709401567783993, "reading": 0.006711033403413558, "covered": 0.22727489471435547, "near_miss": 0.0, "verdict": null, "examined": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "retrieval": 0.022758051082301, "lead": 0.01207729422767051, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.009579398037433485, "token_min": 0.009579398037433485, "token_fact": 0.009579398037433485, "token_entropy": 0.13770269299364143, "token_margin": 0.9674517556215567, "stated": null, "inferred": 0.0, "estimate": 0.0102, "calls": 0.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','',0,NULL,'2027-01-02 11:37:36.368936',1.01999999999999868549e-02);
INSERT INTO "scored_drafts" VALUES(3,20,'9391dbfa1879df4514d51502','candor/reader','0f85a0ef22aa8455','How much is shipping to Canada?','[]','Canada: $19.','[{"title": "Shipping", "url": "", "quote": "Country: Canada; Shipping rate: $19"}]','{"answers": 0.8815700249729316, "reading": 0.9898589212098159, "covered": 1.0, "near_miss": 0.0, "verdict": null, "examined": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "miscalculated": null, "verified": null, "verifier_chance": null, "retrieval": 1.0, "lead": null, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.8815700249729316, "token_min": null, "token_fact": null, "token_entropy": null, "token_margin": null, "stated": null, "inferred": null, "estimate": 0.8815700249729316, "calls": 0.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','',1,NULL,'2027-01-02 11:37:39.047266',8.81570024972931576279e-01);
CREATE TABLE setting_changes (
	id INTEGER NOT NULL, 
	agent_id INTEGER, 
	"before" JSON NOT NULL, 
	"after" JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_setting_changes PRIMARY KEY (id), 
	CONSTRAINT fk_setting_changes_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id)
);
INSERT INTO "setting_changes" VALUES(1,2,'{"name": "Our shop", "time_zone": "UTC"}','{"name": "A small shop", "time_zone": "Europe/Berlin"}','2026-12-25 22:22:40.208926');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('digest','{"week": "2026-12-20"}');
INSERT INTO "settings" VALUES('profile','{"name": "A small shop", "currency": "USD", "is_demo": false, "budget": 0.05, "policy": "calibrated", "is_paused": false, "paused_intents": [], "shadow_percent": 0, "widget": {"colour": "#1f5c4d", "position": "right", "theme": "auto", "greeting": "", "strings": {}}, "time_zone": "Europe/Berlin", "week": ["", "", "", "", "", "", ""], "holidays": "", "contact_email": "", "manager_email": "", "marked_only": false, "nudge_minutes": 5, "reply_minutes": 15, "requeue_minutes": 15, "mail_minutes": 3, "idle_hours": 24, "backed_up_from": 10, "retention_days": 0, "return_days": 30, "final_sale_tag": "final sale"}');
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
INSERT INTO "threads" VALUES(1,'59d6b6fdd741472e3cf9b53b','C1','1798237361.626873',1,6,0);
INSERT INTO "threads" VALUES(2,'412bfe038fd987482e67a5db','C1','1798237362.554779',12,0,0);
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
INSERT INTO "turns" VALUES(1,'6006b131f07eaa288b9642c1',1,1,'done',1,'2026-12-25 22:22:40.350783','126126def7f43648','2026-12-25 22:22:55.362882','2026-12-25 22:22:40.350720','2026-12-25 22:22:41.349800',2,'answer','price','pebble-bowl','low',9.84066666666666534091e-01,'candor/reader','The Pebble Bowl is $12.00.','[{"title": "Pebble Bowl", "url": "", "quote": "The Pebble Bowl is $12.00."}]','{"answers": 0.929324049646932, "reading": 0.5, "covered": 1.0, "near_miss": 0.0, "verdict": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "retrieval": 0.9354930049476549, "lead": 0.9339837174595945, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.929324049646932, "token_min": 0.929324049646932, "token_fact": 0.929324049646932, "token_entropy": 0.25538392160737944, "token_margin": 0.8586480992938641, "stated": null, "inferred": 0.0, "estimate": 0.9840666666666665, "calls": 1.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','["confident"]',NULL,1,0);
INSERT INTO "turns" VALUES(2,'59d6b6fdd741472e3cf9b53b',1,1,'done',1,'2026-12-25 22:22:41.469053','887ce66a169b8952','2026-12-25 22:22:56.475517','2026-12-25 22:22:41.469016','2026-12-25 22:22:41.540586',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(3,'59d6b6fdd741472e3cf9b53b',3,3,'done',1,'2026-12-25 22:22:41.627511','b4903783e0f5d0c6','2026-12-25 22:22:56.638054','2026-12-25 22:22:41.627473','2026-12-25 22:22:41.721702',4,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_filed"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(4,'412bfe038fd987482e67a5db',1,1,'done',1,'2026-12-25 22:22:42.273727','2f8cbdcafdb3793b','2026-12-25 22:22:57.280970','2026-12-25 22:22:42.273678','2026-12-25 22:22:42.440902',2,'escalate','policy',NULL,'low',0.0,'candor/reader',NULL,'[]','{}','["no_answer"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(5,'97079519b0341fd8c4bea73f',1,1,'done',1,'2026-12-26 13:05:27.389605','825a63c7c8c06a5b','2026-12-26 13:05:42.409807','2026-12-26 13:05:27.389518','2026-12-26 13:05:27.709021',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(6,'52037a0d6ee5a5f321196fcc',1,1,'done',1,'2026-12-26 13:05:27.773499','ed2b764579600c24','2026-12-26 13:05:42.777206','2026-12-26 13:05:27.773455','2026-12-26 13:05:27.809344',2,'escalate','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(7,'52037a0d6ee5a5f321196fcc',3,3,'done',1,'2026-12-26 13:05:27.831681','76e2ffd0d22225d8','2026-12-26 13:05:42.837258','2026-12-26 13:05:27.831626','2026-12-26 13:05:27.872348',5,'clarify','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(8,'52037a0d6ee5a5f321196fcc',6,6,'done',1,'2026-12-26 13:05:27.888390','3ad1c8ae79a0b265','2026-12-26 13:05:42.892773','2026-12-26 13:05:27.888334','2026-12-26 13:05:27.923009',7,'clarify','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(9,'52037a0d6ee5a5f321196fcc',8,8,'done',1,'2026-12-26 13:05:27.935698','2d2e8ca5619bc5ce','2026-12-26 13:05:42.939802','2026-12-26 13:05:27.935638','2026-12-26 13:05:27.973559',9,'clarify','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["request_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(10,'6cb906cdff781fdd5881c991',1,1,'done',1,'2026-12-26 13:05:27.986354','75c365a2f470e581','2026-12-26 13:05:42.989773','2026-12-26 13:05:27.986305','2026-12-26 13:05:28.040102',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(11,'6cb906cdff781fdd5881c991',3,3,'done',1,'2026-12-26 13:05:28.082570','46c0ce306ba50fce','2026-12-26 13:05:43.087675','2026-12-26 13:05:28.082484','2026-12-26 13:05:28.170685',5,'clarify','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["order_not_found"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(12,'0fceb3d181132cdba514e339',1,1,'done',1,'2026-12-26 13:05:28.184937','219631e3e1c556da','2026-12-26 13:05:43.189118','2026-12-26 13:05:28.184891','2026-12-26 13:05:28.239025',2,'answer','order_status',NULL,'medium',1.0,'candor/reader','Order #1045 is waiting for its payment to clear, and hasn''t shipped yet, as of December 26.','[{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}]','{}','["order_found"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(13,'218d332b53dc0dedf632573e',1,1,'done',1,'2026-12-26 13:05:28.254502','cdd2851160f43718','2026-12-26 13:05:43.258255','2026-12-26 13:05:28.254453','2026-12-26 13:05:28.302100',2,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(14,'218d332b53dc0dedf632573e',3,3,'done',1,'2026-12-26 13:05:28.326277','b46c14e2be7cb469','2026-12-26 13:05:43.332236','2026-12-26 13:05:28.326209','2026-12-26 13:05:28.367300',4,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[{"title": "Notice from the shop", "url": "", "quote": "Parcels are late this week."}]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(15,'0d8de02b39391be7bbdcd578',1,1,'done',1,'2027-01-02 11:37:31.437509','7517cb9a76185d01','2027-01-02 11:37:46.447704','2027-01-02 11:37:31.437456','2027-01-02 11:37:32.321406',2,'clarify','order_status',NULL,'medium',0.0,'candor/reader',NULL,'[]','{}','["order_details"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(16,'0722c45072eb68a926d05ab6',1,1,'done',1,'2027-01-02 11:37:32.354136','306187276f2e1ef1','2027-01-02 11:37:47.356919','2027-01-02 11:37:32.354097','2027-01-02 11:37:32.458314',2,'escalate','refund',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(17,'96cdb5d7e25700ccc86bfaf2',1,1,'done',1,'2027-01-02 11:37:32.481262','cdd2db54cb2a33c7','2027-01-02 11:37:47.483796','2027-01-02 11:37:32.481227','2027-01-02 11:37:32.622180',2,'escalate','return_exchange',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(18,'bf815c6c38891de4df0f13f4',1,1,'done',1,'2027-01-02 11:37:32.654091','472fcdf5efe40a79','2027-01-02 11:37:47.662405','2027-01-02 11:37:32.654057','2027-01-02 11:37:36.365146',2,'escalate','return_exchange',NULL,'high',1.01999999999999868549e-02,'candor/reader','We''ve been asked “Do you gift wrap?” Yes, for free.','[{"title": "Answer from our team", "url": "", "quote": "Yes, for free."}]','{"miscalculated": null, "verified": null, "verifier_chance": null, "answers": 0.009709401567783993, "reading": 0.006711033403413558, "covered": 0.22727489471435547, "near_miss": 0.0, "verdict": null, "examined": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "retrieval": 0.022758051082301, "lead": 0.01207729422767051, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.009579398037433485, "token_min": 0.009579398037433485, "token_fact": 0.009579398037433485, "token_entropy": 0.13770269299364143, "token_margin": 0.9674517556215567, "stated": null, "inferred": 0.0, "estimate": 0.0102, "calls": 0.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(19,'3c979dfd5812fdc725d38c52',1,1,'done',1,'2027-01-02 11:37:36.393962','73c51b280477bac3','2027-01-02 11:37:51.396739','2027-01-02 11:37:36.393919','2027-01-02 11:37:36.483347',2,'escalate','address_change',NULL,'high',0.0,'candor/reader',NULL,'[]','{}','["high_risk"]',NULL,NULL,0);
INSERT INTO "turns" VALUES(20,'9391dbfa1879df4514d51502',1,1,'done',1,'2027-01-02 11:37:36.506273','4e8183203a2a2f37','2027-01-02 11:37:51.514566','2027-01-02 11:37:36.506237','2027-01-02 11:37:39.045234',2,'answer','shipping',NULL,'low',8.81570024972931576279e-01,'candor/reader','Canada: $19.','[{"title": "Shipping", "url": "", "quote": "Country: Canada; Shipping rate: $19"}]','{"answers": 0.8815700249729316, "reading": 0.9898589212098159, "covered": 1.0, "near_miss": 0.0, "verdict": null, "examined": null, "cited": 1.0, "support": 1.0, "invented": 0.0, "miscalculated": null, "verified": null, "verifier_chance": null, "retrieval": 1.0, "lead": null, "conflict": 0.0, "agreement": null, "semantic_entropy": null, "token_mean": 0.8815700249729316, "token_min": null, "token_fact": null, "token_entropy": null, "token_margin": null, "stated": null, "inferred": null, "estimate": 0.8815700249729316, "calls": 0.0, "audited": 0.0, "looked_again": 0.0, "changed": 0.0}','["confident"]',NULL,NULL,0);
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
INSERT INTO "unanswered" VALUES(4,1,'Do you have a wedding registry?',NULL,1,'2026-12-25 22:22:42.443899');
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
INSERT INTO "variants" VALUES(2,2,'','{}','12.00',NULL,NULL,NULL,NULL,'unknown',NULL);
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
INSERT INTO "sqlite_sequence" VALUES('generations',7);
COMMIT;
