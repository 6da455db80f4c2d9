-- Which words are reliably likelier with `man` than with `woman`, or the reverse?
select word, difference, low, high, p_adjusted
from compare_words('man', 'woman', field := 'hypothesis')
where p_adjusted <= 0.05;
