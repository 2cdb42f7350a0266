rcg_module(policy PUBLIC rcg_config rcg_diff rcg_extract rcg_judge rcg_model PRIVATE rcg_support rcg_vocabulary)

# The pages of one group, in the order in which `rcg checks` lists them.
function(embed_pages group)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/docs/reference/checks/\\0.md" OUTPUT_VARIABLE files)
  rcg_embed(rcg_policy ${group}_pages ${files})
endfunction()

embed_pages(conflicts opposite_orders banned_in_recipe banned_in_example undeclared_exception approval rival_choices
            rival_command opposite_flags two_amounts two_versions two_settings two_destinations file_location step_order
            twin_lines permitted_ban denied_order dead_permission blanket_permission precedence_cycle strict_precedence
            review semantic)
embed_pages(stale missing_path possibly_missing_path missing_script removed_path removed_script stale_fact
            stale_fact.version stale_fact.command stale_fact.tool stale_fact.setting stale_fact.symbol stale_fact.mirror
            stale_fact.review unreadable_manifest history_not_searched)
embed_pages(content glob_matches_nothing unused_glob duplicate_rule repeated_across_files drifted_copy hidden_unicode
            invisible_character)
embed_pages(loading unread_extension unread_folder unread_place unread_name invalid_front_matter doubled_front_matter
            missing_trigger ignored_setting shadowed excluded_by_agent truncated always_loaded broken_import
            import_too_deep import_not_followed import_cycle outside_import ineffective_permission)
embed_pages(reading not_utf8 too_large invalid_rule_list invalid_policy unreadable_path lfs_pointer conflict_markers
            unmerged_file broken_symlink flattened_symlink too_many_imports unanalysed_text unclosed_fence
            unclosed_comment unclosed_front_matter repeated_key bad_setting unsupported_glob table_too_large bad_entry
            duplicate_id unknown_supersedes unknown_dependency not_a_rule_list policy_too_complex unrelated_policy
            excluded_by_default submodule_skipped ignored_file untracked_files empty_corpus unextracted_text
            unjudged_rules unjudged_pairs)
embed_pages(settings unmatched_glob invalid_glossary invalid_settings ignored_settings invalid_acceptance
            stale_acceptance waived_constitution)
embed_pages(commands same_revision not_an_ancestor no_default_branch shallow_history only_when_merged merge_conflict
            lapsed_acceptance acceptance_kept accepted_conflict not_a_rule unread_rules not_covered weak_judge
            unanswered_tasks doubted_finding record_skipped still_open new_finding newer_note unknown_source
            unknown_rule unknown_severity dependency_cycle widely_shared)
