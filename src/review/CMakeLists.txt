rcg_module(review
           PUBLIC rcg_config rcg_extract rcg_judge rcg_model rcg_policy rcg_providers rcg_support
           PRIVATE rcg_diff rcg_formats rcg_vocabulary)
rcg_embed(rcg_review review_instructions instructions.txt)
rcg_embed(rcg_review review_skill skill.txt)
