rcg_test(report rcg_report rcg_support dep::cmark)
