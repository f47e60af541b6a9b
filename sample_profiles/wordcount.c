/* Counts the words on standard input, and prints the most frequent ones. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 32, FIRST_CAPACITY = 64 };

struct entry {
  char word[LONGEST_WORD];
  uint32_t hash;
  unsigned count;
};

struct table {
  struct entry *entries;
  size_t capacity, used;
};

static _Noreturn void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  exit(1);
}

static struct entry *allocate(size_t count) {
  struct entry *entries = calloc(count, sizeof *entries);
  if (!entries)
    fail("no memory for %zu words\n", count);
  return entries;
}

static uint32_t rotate(uint32_t x, int by) { return x << by | x >> (32 - by); }

static uint32_t mix(uint32_t hash, uint32_t block) {
  return rotate(hash ^ rotate(block * 0xcc9e2d51u, 15) * 0x1b873593u, 13) * 5 + 0xe6546b64u;
}

static uint32_t four_bytes(const unsigned char *bytes) {
  uint32_t block;
  memcpy(&block, bytes, sizeof block);
  return block;
}

/* A little too big for -O2, and called for every word. */
uint32_t hash_word(const char *word, size_t length) {
  const unsigned char *bytes = (const unsigned char *)word;
  uint32_t hash = (uint32_t)length, tail = 0;
  for (; length >= 8; length -= 8, bytes += 8)
    hash = mix(mix(hash, four_bytes(bytes)), four_bytes(bytes + 4));
  if (length >= 4) {
    hash = mix(hash, four_bytes(bytes));
    length -= 4, bytes += 4;
  }
  switch (length) {
  case 3: tail |= bytes[2] << 16; /* fall through */
  case 2: tail |= bytes[1] << 8;  /* fall through */
  case 1: hash = mix(hash, tail | bytes[0]);
  }
  hash = (hash ^ hash >> 16) * 0x85ebca6bu;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
  return hash ^ hash >> 16;
}

static inline struct entry *find_slot(const struct table *table, const char *word, uint32_t hash) {
  for (size_t at = hash;; at++) {
    struct entry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->count || (entry->hash == hash && !strcmp(entry->word, word)))
      return entry;
  }
}

/* Rare, so it is kept out of the loop on purpose. */
__attribute__((noinline)) static void grow(struct table *table) {
  struct table bigger = {allocate(2 * table->capacity), 2 * table->capacity, table->used};
  for (size_t at = 0; at < table->capacity; at++) {
    struct entry *entry = &table->entries[at];
    if (entry->count)
      *find_slot(&bigger, entry->word, entry->hash) = *entry;
  }
  free(table->entries);
  *table = bigger;
}

static void add_word(struct table *table, const char *word, size_t length) {
  uint32_t hash = hash_word(word, length);
  struct entry *entry = find_slot(table, word, hash);
  if (entry->count++)
    return;
  memcpy(entry->word, word, length + 1);
  entry->hash = hash;
  if (4 * ++table->used > 3 * table->capacity)
    grow(table);
}

static unsigned count_of(const struct table *table, const char *word) {
  return find_slot(table, word, hash_word(word, strlen(word)))->count;
}

static int is_letter(int c) { return (unsigned)((c | 32) - 'a') < 26; }

static void count_words(struct table *table, FILE *input) {
  char word[LONGEST_WORD];
  size_t length = 0;
  for (int c = 0; c != EOF;) {
    c = fgetc(input);
    if (is_letter(c)) {
      if (length + 1 < LONGEST_WORD)
        word[length++] = (char)(c | 32);
    } else if (length) {
      word[length] = 0;
      add_word(table, word, length);
      length = 0;
    }
  }
}

typedef int (*order)(const struct entry *, const struct entry *);

static int more_frequent(const struct entry *a, const struct entry *b) {
  return a->count > b->count;
}

static void swap(struct entry *a, struct entry *b) {
  struct entry kept = *a;
  *a = *b;
  *b = kept;
}

void sort(struct entry *entries, size_t count, order before) {
  if (count < 2)
    return;
  size_t split = 0;
  for (size_t at = 1; at < count; at++)
    if (before(&entries[at], &entries[0]))
      swap(&entries[++split], &entries[at]);
  swap(&entries[0], &entries[split]);
  sort(entries, split, before);
  sort(entries + split + 1, count - split - 1, before);
}

int main(int argc, char **argv) {
  struct table table = {allocate(FIRST_CAPACITY), FIRST_CAPACITY, 0};
  count_words(&table, stdin);
  if (argc > 1)
    printf("%s: %u\n", argv[1], count_of(&table, argv[1]));
  sort(table.entries, table.capacity, more_frequent);
  for (size_t at = 0; at < 10 && at < table.used; at++)
    printf("%7u %s\n", table.entries[at].count, table.entries[at].word);
  free(table.entries);
  return 0;
}
