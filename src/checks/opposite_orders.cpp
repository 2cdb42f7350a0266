// One rule bans what another orders: "Never commit the lockfile" and "Always commit the lockfile".

#include <set>
#include <tuple>

#include "checks/acts.hpp"

namespace rcg::checks {
namespace {

constexpr std::size_t kMostWordsOfPlainWords = 16;

// Whether the order itself names each place and purpose of the ban. One with no limits of its own is left to the judge.
bool takes_up_limits(const ClaimRef& ban, const ClaimRef& order) {
  std::vector<Phrase> said = order->limits;
  said.insert(said.end(), order.get<Act>().objects.begin(), order.get<Act>().objects.end());
  const auto is_said = [&](const Term& term) {
    return !term.is_telling() ||
           std::ranges::any_of(said, [&](const Phrase& phrase) { return contains(phrase.terms, term); });
  };
  return !has_limit(*order.claim, Role::place) || std::ranges::all_of(ban->limits, [&](const Phrase& limit) {
    return limit.role != Role::place || std::ranges::all_of(limit.terms, is_said);
  });
}

// Common words mean different things in different places.
bool are_loose_words(const ClaimRef& ban, const ClaimRef& order, const Match& match) {
  const Act& banned = ban.get<Act>();
  return match.kind == Match::Kind::words && banned.verb != "force-push" &&
         (!is_short(ban, kMostWordsOfPlainWords) || !is_short(order, kMostWordsOfPlainWords) ||
          (banned.is_verbless && banned.objects.size() > 1) || order.statement().kind == StatementKind::heading ||
          (banned.verb == "create" && order.get<Act>().verb == "use"));
}

// Where a reading that sets the two against each other is more likely wrong than their author.
bool may_be_misread(const ClaimRef& ban, const ClaimRef& order, const Match& match, bool is_in_view) {
  const Act& banned = ban.get<Act>();
  const bool is_simple = ban.statement().claims.size() <= 2 && order.statement().claims.size() <= 2 &&
                         (ban->limits.empty() || order->limits.empty() || ban->limits == order->limits);
  const bool is_cell =
      banned.is_verbless && ban.statement().kind == StatementKind::table_row && has_limit(*ban.claim, Role::label);
  const bool is_in_passing =
      order->form != Form::order &&
      (banned.is_contrast || (!order->is_universal && !vocabulary::is_listed(order.get<Act>().verb, "adopting")));
  const bool is_one_of_many =
      banned.is_contrast && (order.file().task || (banned.objects.size() > 1 && !match.is_exact));
  const bool may_be_the_exception =
      has_limit(*ban.claim, Role::exception) && (!is_strict(ban->modality) || has_limit(*order.claim, Role::when));
  // "Write PRs in English" says how, not whether.
  const bool says_how = match.kind == Match::Kind::words && banned.verb == "create" &&
                        !has_limit(*ban.claim, Role::place) && has_limit(*order.claim, Role::place);
  return (is_in_view && (!match.is_exact || !is_simple)) || is_cell || is_in_passing || is_one_of_many ||
         may_be_the_exception || says_how || are_loose_words(ban, order, match) || !takes_up_limits(ban, order);
}

Evidence evidence_of_orders(const ClaimRef& ban, const ClaimRef& order, const Match& match) {
  const Act& banned = ban.get<Act>();
  const Act& act = order.get<Act>();
  // An order "only when …" is itself a restriction.
  if (order->is_hedged || ban->is_hedged ||
      (order->form != Form::order && ((match.kind == Match::Kind::words && !order->is_universal) || !match.is_exact)))
    return Evidence::partial;
  const bool has_own_job = has_limit(*order.claim, Role::purpose) || act.objects.size() > 1;
  const bool is_mild = banned.is_contrast || !is_strict(ban->modality);
  if (match.kind == Match::Kind::words) {
    // Common words mean different things in different places, so little else may differ.
    const bool is_compound = std::ranges::any_of(
        banned.objects, [](const Phrase& thing) { return std::ranges::count_if(thing.terms, &Term::is_telling) > 1; });
    const bool is_same_act =
        match.is_exact || banned.verb == "force-push" ||
        (order->is_emphatic && !banned.objects.empty() && !vocabulary::is_listed(banned.verb, "presence"));
    const bool is_telling = is_compound && match.is_exact;
    if (!is_same_act || banned.is_contrast ||
        (!is_telling && (banned.is_verbless || is_mild || (has_own_job && !order->is_emphatic))))
      return Evidence::partial;
  }
  // "A rather than B" rejects B for the job that A does.
  if (is_mild && match.kind != Match::Kind::command && (has_own_job || !match.is_exact)) return Evidence::partial;
  if (banned.is_direct && !act.is_direct &&
      (match.kind <= Match::Kind::name || banned.verb == "modify" ||
       (banned.is_contrast && match.kind == Match::Kind::code)))
    return Evidence::partial;
  if (match.kind == Match::Kind::name && !match.is_exact && !order->is_emphatic &&
      !vocabulary::is_listed(act.verb, "adopting"))
    return Evidence::partial;
  if (banned.is_direct && !act.is_direct && act.objects.size() > 1 && match.kind != Match::Kind::command)
    return Evidence::partial;
  const bool is_through_another = banned.is_direct && !act.is_direct && act.objects.size() > 1;
  const bool is_firm_ban =
      ban->form == Form::order && (is_strict(ban->modality) || (match.is_exact && order->limits.empty()));
  const bool is_firm_order =
      (order->form == Form::order || order->is_universal) &&
      (match.is_exact || match.kind >= Match::Kind::code || order->is_emphatic || banned.verb == "force-push");
  return is_firm_ban && is_firm_order && !is_through_another &&
                 (!has_limit(*ban.claim, Role::exception) || (order->limits.empty() && order->is_universal))
             ? Evidence::outright
             : Evidence::plain;
}

}  // namespace

Candidates opposite_orders(const Input& input) {
  Candidates found;
  std::set<std::tuple<const RuleFile*, std::string_view, std::string_view>> places;
  const auto is_order = [](const ClaimRef& act) {
    return act->form <= Form::description && act->modality != Modality::may && !has_limit(*act.claim, Role::condition);
  };
  for_each_banned(input, is_order, [&](const ClaimRef& ban, const ClaimRef& order, const Match& match) {
    Candidate& candidate = found.emplace_back(candidate_of(ban, order, FindingType::direct_contradiction,
                                                           describe_ban(ban, match) + ", and the other calls for it."));
    if (places.empty()) {
      for (const Located& each : input.statements())
        places.emplace(each.file, each.statement->section, each.statement->id);
    }
    const bool is_in_view = places.contains({&order.file(), order.statement().section, ban.statement().id});
    const bool is_sure = match.is_exact && ban.get<Act>().objects.size() == 1 && is_mirrored(ban, order) &&
                         order->form == Form::order && !order->is_hedged && !ban->is_hedged;
    candidate.evidence = is_sure                                         ? Evidence::outright
                         : may_be_misread(ban, order, match, is_in_view) ? Evidence::partial
                                                                         : evidence_of_orders(ban, order, match);
    candidate.is_in_words = match.kind <= Match::Kind::name;
    candidate.overlap = Overlap::a_covers_b;
    candidate.topic = "ban " + ascii_lower(match.what);
  });
  return found;
}

}  // namespace rcg::checks
