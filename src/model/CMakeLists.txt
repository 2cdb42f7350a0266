rcg_module(model)
