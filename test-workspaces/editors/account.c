#include <pthread.h>

struct account {
  pthread_mutex_t lock;
  long balance;
};

static long balance_of(struct account *account) {
  pthread_mutex_lock(&account->lock);
  long balance = account->balance;
  pthread_mutex_unlock(&account->lock);
  return balance;
}

long withdraw(struct account *account, long amount) {
  pthread_mutex_lock(&account->lock);
  if (amount > account->balance) {
    amount = account->balance;
  }
  account->balance -= amount;
  pthread_mutex_unlock(&account->lock);
  return amount;
}

int is_empty(struct account *account) { return balance_of(account) == 0; }
