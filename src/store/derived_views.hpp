#pragma once

namespace rcg::store {

// The views that follow from `rules` and `findings`, in a query's database. The store's file has the same ones
// from its migrations, so a change here needs a new step there.
inline constexpr const char* kDerivedViews = R"sql(
CREATE VIEW derived_from AS SELECT snapshot, rule, file FROM rules;

CREATE VIEW triggers_on AS SELECT snapshot, rule, action_class AS action FROM rules WHERE action_class <> '';

CREATE VIEW conflicts_with AS
SELECT snapshot, a, b, type, severity, id AS finding FROM findings WHERE type <> 'valid_override';

CREATE VIEW shares_entity AS
SELECT x.snapshot, x.rule AS a, y.rule AS b, x.asset AS entity
FROM references_asset x JOIN references_asset y ON y.snapshot = x.snapshot AND y.asset = x.asset AND y.rule > x.rule;

CREATE VIEW actions AS SELECT snapshot, action, count(*) AS rule_count FROM triggers_on GROUP BY snapshot, action;

CREATE VIEW assets AS SELECT snapshot, asset, count(*) AS rule_count FROM references_asset GROUP BY snapshot, asset;
)sql";

}  // namespace rcg::store
