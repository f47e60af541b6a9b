// Two instances of one template: the first is inlined, and the second is too costly.
volatile long port;
#define FOUR(s) s s s s

template <class T> struct Table {
  T at(int key) {
    if constexpr (sizeof(T) > 4) { FOUR(FOUR(FOUR(port = port * key;))) }
    return key;
  }
};

int lookup(int key) { return Table<int>().at(key); }
int main(int count, char **) { return lookup(count) + Table<long>().at(count); }
