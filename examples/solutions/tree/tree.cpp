#include "tree.hpp"

#include <algorithm>

int height(const Node* root) {
    if (root == nullptr) return 0;
    return 1 + std::max(height(root->left), height(root->right));
}

bool contains(const Node* root, int key) {
    while (root != nullptr && root->key != key) {
        root = key < root->key ? root->left : root->right;
    }
    return root != nullptr;
}

void insert(Node*& root, int key) {
    if (root == nullptr) {
        root = new Node{key, nullptr, nullptr};
    } else if (key < root->key) {
        insert(root->left, key);
    } else if (key > root->key) {
        insert(root->right, key);
    }
}
