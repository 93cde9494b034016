create virtual table task_words using fts5(words, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii');
