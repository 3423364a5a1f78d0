#include "account.hpp"

#include <iostream>
#include <utility>

Account::Account(std::string owner, Kind kind) : owner_(std::move(owner)), kind_(kind) {}

void Account::deposit(int amount) {
    if (amount > 0) balance_ += amount;
}

bool Account::withdraw(int amount) {
    const int overdraft = kind_ == Checking ? 50 : 0;
    if (amount <= 0 || amount > balance_ + overdraft) return false;
    balance_ -= amount;
    return true;
}

int Account::balance() const { return balance_; }

void Account::print() const { std::cout << owner_ << ": " << balance_ << '\n'; }
