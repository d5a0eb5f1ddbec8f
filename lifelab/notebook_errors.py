from lifelab.language import set_language as set_language
