#pragma once

struct Node {
    int key;
    Node* left;
    Node* right;
};

int height(const Node* root);
bool contains(const Node* root, int key);
void insert(Node*& root, int key);
