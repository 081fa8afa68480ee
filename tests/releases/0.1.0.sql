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
INSERT INTO "alembic_version" VALUES('0007');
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
	ended_at DATETIME, 
	CONSTRAINT pk_approvals PRIMARY KEY (id), 
	CONSTRAINT fk_approvals_approver_id FOREIGN KEY(approver_id) REFERENCES agents (id), 
	CONSTRAINT fk_approvals_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	CONSTRAINT uq_approvals_key UNIQUE ("key")
);
INSERT INTO "approvals" VALUES(1,'759235a77167e0a53c6315da82f7227f','59d6b6fdd741472e3cf9b53b','refund','action_refund','1042','#1042','{"email": "order1042@example.com", "proof": "matched", "customer": ""}','[{"id": "1", "name": "Heron Gooseneck Kettle - Black", "quantity": 1}]','because it leaks','null','119.00','USD','2026-12-25 22:22:41.714184','[{"name": "Ownership", "passed": true, "detail": "the order is the shopper''s", "binding": true}, {"name": "State", "passed": true, "detail": "shipped", "binding": true}, {"name": "Items", "passed": true, "detail": "not yet refunded", "binding": true}, {"name": "Return window", "passed": true, "detail": "10 of 30 days since shipping", "binding": false}, {"name": "Final sale", "passed": true, "detail": "none of the items", "binding": false}, {"name": "Amount", "passed": true, "detail": "$153.00 is refundable; $0.00 has been refunded", "binding": true}]','0','153.00','2026-12-25 22:22:41.712308','by_hand',4,'',1,'[{"at": "2026-12-25T22:22:41.984541+00:00", "stage": "approved", "by": "Agent One", "amount": "119.00", "note": ""}, {"at": "2026-12-25T22:22:42.108257+00:00", "stage": "running", "by": null, "amount": "119.00", "note": ""}, {"at": "2026-12-25T22:22:42.121096+00:00", "stage": "by_hand", "by": null, "amount": "119.00", "note": ""}]','2026-12-25 22:22:42.108224',NULL);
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
	updated_at DATETIME NOT NULL, visitor TEXT, blocked_at DATETIME, owed_since DATETIME, email TEXT, seen_seq INTEGER DEFAULT '0' NOT NULL, unseen_since DATETIME, identity JSON, order_summary TEXT, rating INTEGER, outcome VARCHAR(32), reason TEXT, intent TEXT, risk VARCHAR(32), cost DOUBLE DEFAULT '0' NOT NULL, is_sample BOOLEAN DEFAULT 0 NOT NULL, is_erased BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id), 
	CONSTRAINT fk_conversations_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id)
);
INSERT INTO "conversations" VALUES('6006b131f07eaa288b9642c1','442d5444ea2395df647be5be8aba43a6ca2b66b33a4216241440298cf3c04568','closed',NULL,3,'{}','2026-12-25 22:22:40.309564','2026-12-25 22:22:41.429168',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,5,'confirmed',NULL,'price','low',0.0,0,0);
INSERT INTO "conversations" VALUES('59d6b6fdd741472e3cf9b53b','12362ab4b26ff39f5becc926db5310474f3075219b955787938dda6c8d27be5c','human',1,8,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-25 22:22:41.453710','2026-12-25 22:22:42.121163',NULL,NULL,NULL,NULL,6,'2026-12-25 22:22:41.938324',NULL,'Order #1042 (shipped, $153.00 paid: Heron Gooseneck Kettle - Black, House Blend Coffee - Whole bean)  ·  order1042@example.com: Knew the order number and email (weak)',NULL,'handed_off','high_risk','refund','high',0.0,0,0);
INSERT INTO "conversations" VALUES('412bfe038fd987482e67a5db','1eabd319af9a710f8bf7eac6f13b402505a4ddaa9d699b1fad5412cbefe80d38','waiting',NULL,2,'{"asked_back": 0, "finding_order": false, "order_number": null, "email": null, "last_order": null, "failed_lookups": 0, "offered": [], "request": null, "code": null, "wants_code": false, "answers_an_agent": false}','2026-12-25 22:22:42.209964','2026-12-25 22:22:42.445302',NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'handed_off','no_answer','policy','low',0.0,0,0);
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
INSERT INTO "embeddings" VALUES('all-MiniLM-L6-v2-1110a243','e0fb93861e06dce025172e4a',X'01299C261C2B53A819AF23AA6D2C02AB76293FA4F8A1C9AEF4122A2488A065A95C2EAE9BB42008AB1EADD8285C1A811C92A9642C1128E12D0E208CACC723C028482CC9A4D1A818A982A6D6A90218B4AA47A644ACDC2C0F2ACFA08327332021AA472A49A6B01EC4ABB5A23028642A4126162881A97C2696A5DB20712475A6C62845AA8EA89BA36B2170A9C928CEA59A29382FB1A27F2CF2AA672707ACFDA31E2979AB9BA7A3A50AA815A83DA8D69E9A25BBA141ABCBA900A55824D3298F24A22856AD7FAE069EA12F72AD33307E2F1EA86F257BA06FA33E28342C9F28BFA8A8A72528A02CEDAE43245D9AC9AAFF28F32888286A29EDAEA82698AADBAA57AA008011A8ABA9F728111E472E8AA8A1A0EFAC16251CA5D329BBA9B9A8EF2AC92E55A970AEBE2C5A1A49293E9A3AAC0CA577A14099E125C627AB12502C48256D29839EFCA61FA4181B39AD300C8A20451F512A2A2C0EAA3E290B2C652711AD8C21C62BD7291A25DA2F29A915A9F921A2A7ECAE0325F21EA7AFC1ABC820DF2DED2423A44994EB256A9F0D26D8A8E7A9FAAB8520A628D1AD55ACC91EE59CEA1B6118E5A29F26E8A5F0AC68A752AC662779A88018562C3FABE6AE0AA72627E72724AD00006AAFCCA5B59EE8302C2A23A7E72A5B25A82BC5278BAE6B28B92DECAA9928AD2D5B2C9B98EF98B3A835A7FD22882950A6CEA0A42A482D10A401AB09259414FCADAB2A0D2C28A7452B512A38AA4BA645A83B2A25996AA93C3150A91A2D19257C28F7294B28CEAACB2AC62834AD8828852BBB9D41217FAA4EACC39C252E7596752D789DF72BCAAB7A9B1AAF3B2D09AC932E77A827AC76998B304E292827BEAA572B03A697A2C61CA028CA2448207CACAE2C8F282C2BFE28F5280525E0A8222E0080C72A18AC62AF52A46F27CAAB0223B8AC9B216120F1AB04197AAB9C29F229CC24582BA5A60CACFAA69EAB7C28E922CC2090AD809D23A73EA1A0ACD825A126122902AFA3A81D24C5A836151728E0A8932523A36FA89827A6ABF0A85A2A6EAA2B23C725FA27D1A71F2CB01D1B25E81DE92D9FA1B6A407253F2AA01AC925692A6E28');
INSERT INTO "embeddings" VALUES('all-MiniLM-L6-v2-1110a243','92431f8bc19b8b2dc26788f1',X'1EA33A2D3CABD718DFA945A2BBA708A24A923EA9242A3CACE6A5F52037AF72227A287DAEA1247DA28120D4A8D92AC828A6252A2AA52CD729D61D6DAAF8A87B1AAA9DAE293AAA7C994F2BD9AACD2C562B739F39AA1C24FCA98823172E2929222598A9009BF521D32805A81CAEBD1FDD1E25A2A82AE8A7502D492D1E2A27AB0728011F101AC9A0BC284EABE8A9301B51A9972C4326069D9028DD20462887A9C2A49A1C1EA7D7A60D200B2983A85A2EFE24842BC6206B254C2A7DAEF529D0A95627AAA5D930E7A2DA29D5A6612C8E2455A86FA91A25E221AE2E26A16CA283AD7827D5A9A01E81A91B2CCEA2DCA507A1CFA5DF2A09A9BFA739A08AA896A0121700809321202816247A2822A9142A93A8DC2831AD6AA712290FAED3AF4598412F4398F9A564AD76A970AC7AACE22879231622B4A5D72D539DB4AA4DA43929B02438A5DAA651AC03AC3E1B5DACD9AD309D172D4C2FAAA631A0143069AAF72090A95621B62DC0A442A7A9A63E218E9AE12D05A45AAD5028C52CFCA8B3A5562ADA9D0E2F9D9543A02628F22FA726EAAC531EB2222A2BFB216EAD95A2D71BD31F5B2CB9A2A9AB6C2618A81FAAD216452DB726F4A6C0A98B2DE7ADBE26E2A4EAAF169F00001C23C3AC7E273AA1E9A014A6BFAF7929A5A9E0A170A1B0ABAE2D4A1ED429DA28D22EF499EF2148AB2E29AA209E9CFA25D5A22BA116A9DDAB4B9E27A6142252A166AB4030AAADF827EDA8D326662023288F20E1AACBAC893053A1B1A32A27E6A54F2CBBAA362E5B25719E29AC7AAC64A443A187ACFFAAFCAB739BE22DB3AAC0AB3927B12EA8A5062D342576A852307CA4E2A9962C369C479D11A6322CA61DABA5E4A06FAEA69A71295AA2912641ABBCAD6D255327E1A5BC2DB6AD37291B9000804C2B71AC8F1C2428C2ABA124D229C02890A95B1B70A43CA86F23AF289C9DB3AC51A1703111A7722D6A9E632A392D21AC41ADF226619ECAAC20A79C95662C21280B263125F4A43FA74F1A37A832ADE1AE382A16245CAAA6A4DC2959A5B5A45224F5A4552A5723822CC42BD02B13AB45A8752971A934204FA117A627AAC62DA92C');
INSERT INTO "embeddings" VALUES('all-MiniLM-L6-v2-1110a243','6d7a0ea188e7acd5b0071b66',X'9BAAB82ABD267C25229F2C233DAD20A228A522A66D2D021E5DABBCA947A776AC3F240BA975A7FBA23E26E2A8AAAD21AA5C2B382CC7AC702169A76CA8A59C37A408AE0519FB24C12CFAAB20A51C296DA865A9CFA03BA7892E462144A92C2AD11F8D293E2231A5502DC5AD942A659EA528AA9E7AA394AD8EAAB92668AD43A61BA6262672ABB5A459AC37A1B3A9D7282BAD4AAD9E2891284A2E9D2390A8A6A09EA7F2A742295C185A263329601C752174302E2D30A88A2243A8AAA29DA9B9AD0BA456A9751ED524712989284323CAA9E1AC121B26AA412BAC2C93AC749874ACC9291D2CA0268F260C2BD5AFB8278E2B53A9DA2B8F2EC42C81A5BCACE596282D00805FAF8D1F8A1E57A892A6BCA227296AA1CF25D02975A91F2BCD26A6AA16AB6D2BC32D8A2C8F1F29A67329D3AEE4A02BA48C2C36AE431B319EFC24B59A4D27562D1D24DBAC7024AF2D2E2A041FF49D57A576A26F1B8BABB58EB21D52AEC62EE09F0DAEEC2577150A2B63A8B8A465A9B61DB72AFE2A12A9BF26D32E22AA20A554AA47AD83271F2370A19DA19E2D592C8E23401C19AC672BD2AC3F286BAA352EC7A89926AEACDAADF5294B2A31292A2C96AD9D289EA46EACF8AC882950A6722500009A267DAD72A774289EA819A7D4AA1D3286AB1628EA23FAA1532E17A7D39C8C2D0C2A0DB0EF21F228752A201BE2284628DDA8DC2E762556A982A826AA8FA393AC44ACF9274F29CFAD1F2595AD2E27462CAB2B6A1C9C294F2813A84CA8412738A73B2EE79C342CB89EDA2A47A1EEABEB1C352971ABB01EDC2BE6A943972AA4372D8C2800202D2D99A2932BC0A6642C70A0C8A5BAAA99281D2D809D92242527641D299E6C2A64151321822C23AD01A02DAC302C5D2BA82CFF8CF126642BE52800807BAA6426BC2F3E2C3225EF1C3E284EA86528C3A8172C17AB17AA140E13217FAE5329C4AD341CD1AA2DAD6EA27E2EFFA59AADB9213E2C462B1F263C9404AAD727D41BDA257AA067ADCE25E1A660A84E26E6298E9F19A4BEA40AA4BBA8DCA420ACB51290A99F2B549CB2A90E2AAAAB2B25531F13A488A70AA7149710AF6BA519A6');
CREATE TABLE gaps (
	id INTEGER NOT NULL, 
	product TEXT, 
	vector BLOB NOT NULL, 
	closed_at DATETIME, 
	CONSTRAINT pk_gaps PRIMARY KEY (id)
);
INSERT INTO "gaps" VALUES(1,NULL,X'47864DBD79AD16BC1C0DC33B7CCB393D15D923BC0E88933D0AEA01BDF2A2ECBCC4DAF13CD17DF4BC19369ABC0897FE3BF72C84BC9C5451BDE7F0FD3C080296BC2A9CC2BCE821FC3CD4E1D2BC2828483C9DBCC7BDFFD2343D1A24DA3C1506E83C95CDF2BAE0A3B9BD9D3C0CBC0FCCB43DCCF543BD1B5FABBC9DE0073D2BDD973CB3ABC13DA0C8533D697EC13D6F0B0BBD4B0E943CB19FE23C472075BC3027203C69B1C539724A19BD636F963C27EACCBCFB26023BF2CBBBBB4F26233D342040BD6A440EBB5B6E233C17CB183C2670C63CD4AC073DAD6605BD3991043D2917353D4C2F783D8B9616BCDEA0F3BA487B263D50C99FBBF020753D472A9EBDF3C1573D5DC4B6BD3106853D5D48023DC370913D2121DF3D197F00BE90526EBD747399BBE374253D04D78F3D84DE85BD84E38FBCDD38043CD27E86BD1601A6BD6F4401BD2B0E27BE172500BDC7F3A73DB9BB2D3C397C453DFEB3813A232212BDEBFCD23DEBDB0ABD399CA9BC3FEC6DBCCEF6DFBCD5BBACBCAFE5B3BD173A12BDEAF72E3D6C1E953CB78584BD8965733B961C423D71BC823B3B22973C54663FBD970EC23DCCFD913DAFFF493D223AA8BDDA4CB03C9821513C5D88F6BCBABC2FBD76E64A3BFB36D33D8A6122BDE8F596BD5E1F31BDD1FD333B2754D83B9BCED93D89026B3CD4F53EBCD494EEBA2649AD3B818713BDE85526BDEA4147BDA1F3C03C82A6CE89B808D13B72EFE23C1475583C07797B3D65692A3D74E244BC960585BD7C5442BDFA8A7ABD844663BCEFC0C13D822D0DBCEEB3BC3AE15315BD919594BDADED643D886A45BCEF62983D4DFB843C160D823CCF5775BD1075013C32B5D3BC4608853D4FEC3BBDF387D63D0A312D3D7AC9E43D1EB2A43D2495B03CF906193CB20751BDBDD2A63DC993A4BD6A07163D4410763D49F962BDD82040BD87F6263B70BE8E3D3ED2B3BDA6B7AFBD6B7FF2BCE3B7D33CD23F57BD4D2A43BD65DCDE3DA1B68C3DD424223E320A55BCA984273D9C9589BDFA53A1BD7202D93C61C8DEBB91A222BD09F7583D136A95BD539BEB3CB103A2BC4AE4D23B3E5E8A3CC90B81BD55E7483B85571D3D164D33BDE4C2B53C5BD4D1BC26E3343DA2ED21BD5A72D2BCD522363D9B7D84BC83CD52BD3DF33C3D5588063D822527BCC583333CC58E28BDCE5E463C4D4605BD9DFE433DEF8BBB3B9D628D3D4FE1AFBC7BF9F6BD784B1F3DCBA7DA3DB09C8DBD0AA031BD3CAC94BC4BA2BD3C82A46A3CB30D02BCC7BE56BD50398809AF8C38BDC92A7FBD928E93BC2860D5BAD221BE3DDEE1DBBC9F4E26BB498B03BD3E290FBD6B9D0EBBCF8A3A3DD7FE35BC20375E3DF49A37BD67AA193D8878EFBBBE9C753B3539833D53585F3DD33898BD537C07BC06C097BD6BFC95BB765A563C08879CBDD8B000BD38F81BBDE23D1C3D06F4F4BCDD08C7BD751BD13B082245BCE41098BDBF925D3CA1024D3C55EB82BA9E909CBC279E893C4F3B3BBDB1468F3D4F46CABD5384C0B78BE9AABD54622F3EE8936FBC18EC83BDDFBF84BA651447BD7496073EEDF7AC3B3FB968BC97AF283C5189073C7693BCBD2890D23A4E8D4B3D32ACACBC1F45F53CC730163D2847073DBBE6943CB12FF53C481CABBDD1DDEC3D017A8F3C22E5623C89A07D3DBBF7D53CB26BFBBDE0CD903DEEB38C3C947D60BDCF14DCBC1A1716BC53E3763D1A75A5BD2B5B473DD6C487BB50DC45BDEA5D943CE192C4BCB7F9903CB3A33E3D1970B53C3F930A3A1D04E3BDEB37BABC2AD3DE3CAC53873C4BAC3E3DCFE03FBD07D7613D1C55763DD9F896BD0329093D60DB64B2659209BDCF78E83C09C48D3D260F8ABD2F8D803CBCB3F1BCDEFE5B3DA40B4C3DBD0696BD4332BABB9635C2BB507414BCE91291BD492228BD4C119D3C759B9DBD8970073E6CBAF63CA243173AAD7707BD4FDCC33CE3E5CABC3E58F53C89E9B1BD3F6AD63AB1E9173DC32D533DFBC1463D6980163DD909933D1BD0853C687A9D3CA5EBBF3D3A0023BC79BD0ABD484873BDAACA7EBDCAD5EA39B8E2AE3C46BB283D4783D23C9151203D11788ABC694A723DBAC07C3CDC6E843D611A2B3CF9EB3E3BCF9822BD500327BD5B4FC9BC6EBE25BD8FAA7E3B67087FBB03909EBDF361C83AD536A83DC4F64D3C365AE73D15D3F4BC83A290BB13B0293D639A48BD5EF446BD',NULL);
CREATE TABLE generations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document TEXT NOT NULL, 
	format TEXT NOT NULL, 
	live BOOLEAN NOT NULL, 
	fingerprints JSON NOT NULL, 
	created_at DATETIME NOT NULL
, fresh_until DATETIME);
INSERT INTO "generations" VALUES(1,'products.csv','product spreadsheet',1,'{"product pebble-bowl": "964f820443cb7c83c4573032"}','2026-12-25 22:22:37.312577',NULL);
INSERT INTO "generations" VALUES(2,'returns.md','text',1,'{"page  Returns": "68dcc644cdae0ba95062dc21"}','2026-12-25 22:22:37.318758',NULL);
INSERT INTO "generations" VALUES(3,'orders.csv','Shopify orders',1,'{"order #1042": "98905a5915e7ba804dd88c7c"}','2026-12-25 22:22:37.320556',NULL);
CREATE TABLE guesses (
	id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (id)
);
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
INSERT INTO "order_lines" VALUES(1,1,'Heron Gooseneck Kettle - Black','WF-105-BLA',1,'119.00');
INSERT INTO "order_lines" VALUES(2,1,'House Blend Coffee - Whole bean','WF-109-WHO',2,'17.00');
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
INSERT INTO "orders" VALUES(1,3,'#1042','1042','order1042@example.com','paid','fulfilled','USD','153.00','0.00','2026-12-14 10:00:00.000000','2026-12-15 15:00:00.000000',NULL);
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
	created_at DATETIME NOT NULL, lane VARCHAR(32) DEFAULT 'slack' NOT NULL, priority INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Waiting for a person again"}','done',1,'2026-12-25 22:22:56.588639',NULL,'2026-12-25 22:22:41.553490','slack',2);
INSERT INTO "outbox" VALUES(2,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 3}','done',1,'2026-12-25 22:22:56.682887',NULL,'2026-12-25 22:22:41.621511','slack',2);
INSERT INTO "outbox" VALUES(3,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 4}','done',1,'2026-12-25 22:22:56.755176',NULL,'2026-12-25 22:22:41.726023','slack',3);
INSERT INTO "outbox" VALUES(4,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Needs approval", "approval": 1}','done',1,'2026-12-25 22:22:56.835164',NULL,'2026-12-25 22:22:41.731477','slack',3);
INSERT INTO "outbox" VALUES(5,'59d6b6fdd741472e3cf9b53b','card','{}','done',1,'2026-12-25 22:22:56.907229',NULL,'2026-12-25 22:22:41.797641','slack',3);
INSERT INTO "outbox" VALUES(6,'59d6b6fdd741472e3cf9b53b','hint','{"user": "U1", "text": "It''s yours, and only your replies reach the shopper. Everything that you write in its thread is sent, except what follows // and messages that mention a colleague.", "in_channel": true}','done',1,'2026-12-25 22:22:56.964840',NULL,'2026-12-25 22:22:41.799337','slack',3);
INSERT INTO "outbox" VALUES(7,'59d6b6fdd741472e3cf9b53b','mirror','{"seq": 6}','done',1,'2026-12-25 22:22:57.045045',NULL,'2026-12-25 22:22:41.872032','slack',3);
INSERT INTO "outbox" VALUES(8,'59d6b6fdd741472e3cf9b53b','tick','{"channel": "C1", "ts": "1798237361.882687"}','done',1,'2026-12-25 22:22:57.194907',NULL,'2026-12-25 22:22:41.943572','slack',3);
INSERT INTO "outbox" VALUES(9,'59d6b6fdd741472e3cf9b53b','execute','{"approval": 1}','done',1,'2026-12-25 22:22:57.017686',NULL,'2026-12-25 22:22:41.987898','store',3);
INSERT INTO "outbox" VALUES(10,'59d6b6fdd741472e3cf9b53b','card','{"announce": null, "approval": 1}','done',1,'2026-12-25 22:22:57.229453',NULL,'2026-12-25 22:22:41.988739','slack',2);
INSERT INTO "outbox" VALUES(11,'59d6b6fdd741472e3cf9b53b','card','{"announce": "Approved: to do by hand", "approval": 1}','done',1,'2026-12-25 22:22:57.326612',NULL,'2026-12-25 22:22:42.125615','slack',2);
INSERT INTO "outbox" VALUES(12,'412bfe038fd987482e67a5db','card','{"announce": "Waiting for a person again"}','done',1,'2026-12-25 22:22:57.518211',NULL,'2026-12-25 22:22:42.450020','slack',0);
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
INSERT INTO "passages" VALUES(1,1,'pebble-bowl','Pebble Bowl','','','Made in Portugal.');
INSERT INTO "passages" VALUES(2,2,NULL,'Returns','','Returns','You can return anything within 45 days.');
CREATE TABLE passes (
	token_hash TEXT NOT NULL, 
	agent_id INTEGER NOT NULL, 
	is_link BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_passes PRIMARY KEY (token_hash), 
	CONSTRAINT fk_passes_agent_id FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
INSERT INTO "passes" VALUES('dffa3ae368ac8817536f207fae57cba5f70155ede62e373970e347e12a569f5c',2,0,'2027-01-08 22:22:39.954753');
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
	image TEXT NOT NULL, 
	CONSTRAINT pk_products PRIMARY KEY (id), 
	CONSTRAINT fk_products_generation_id FOREIGN KEY(generation_id) REFERENCES generations (id) ON DELETE CASCADE
);
INSERT INTO "products" VALUES(1,1,'pebble-bowl','Pebble Bowl','','','[]','{}','','');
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
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_saved_answers PRIMARY KEY (id), 
	CONSTRAINT fk_saved_answers_author_id FOREIGN KEY(author_id) REFERENCES agents (id), 
	CONSTRAINT uq_saved_answers_origin UNIQUE (origin)
);
INSERT INTO "saved_answers" VALUES(1,'Do you gift wrap?','Yes, for free.',NULL,'approved',NULL,NULL,2,'2026-12-25 22:22:42.529922');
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
	finished_at DATETIME, 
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
INSERT INTO "variants" VALUES(1,1,'','{}','12.00',NULL,NULL,NULL,NULL,'unknown',NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('generations',3);
COMMIT;
