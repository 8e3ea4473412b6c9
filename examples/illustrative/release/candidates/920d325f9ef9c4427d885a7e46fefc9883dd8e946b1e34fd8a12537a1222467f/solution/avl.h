#pragma once
#include <algorithm>
#include <memory>
#include <string>
#include <utility>

class AvlTree {
public:
    bool insert(int key) { return insert(root, key); }
    bool erase(int key) { return erase(root, key); }
    std::string shape() const { return shape(root); }
    int rotations() const { return count; }

private:
    struct Node {
        int key = 0, height = 1;
        std::unique_ptr<Node> child[2]; // left, right
    };
    using Ptr = std::unique_ptr<Node>;
    Ptr root;
    int count = 0;

    static int height(const Ptr& n) { return n ? n->height : 0; }
    static void update(Ptr& n) { n->height = 1 + std::max(height(n->child[0]), height(n->child[1])); }

    // Lifts the child on the given side.
    void rotate(Ptr& n, int side) {
        Ptr up = std::move(n->child[side]);
        n->child[side] = std::move(up->child[1 - side]);
        update(n);
        up->child[1 - side] = std::move(n);
        n = std::move(up);
        update(n);
        count++;
    }

    void balance(Ptr& n) {
        update(n);
        int side = height(n->child[1]) > height(n->child[0]);
        Ptr& tall = n->child[side];
        if (height(tall) - height(n->child[1 - side]) < 2) return;
        if (height(tall->child[1 - side]) > height(tall->child[side])) rotate(tall, 1 - side);
        rotate(n, side);
    }

    bool insert(Ptr& n, int key) {
        if (!n) {
            n = std::make_unique<Node>();
            n->key = key;
            return true;
        }
        if (key == n->key || !insert(n->child[key > n->key], key)) return false;
        balance(n);
        return true;
    }

    bool erase(Ptr& n, int key) {
        if (!n) return false;
        if (key != n->key) {
            if (!erase(n->child[key > n->key], key)) return false;
        } else if (n->child[0] && n->child[1]) {
            Node* p = n->child[0].get();
            while (p->child[1]) p = p->child[1].get();
            n->key = p->key;
            erase(n->child[0], n->key);
        } else {
            Ptr rest = std::move(n->child[n->child[0] ? 0 : 1]);
            n = std::move(rest);
            return true;
        }
        balance(n);
        return true;
    }

    static std::string shape(const Ptr& n) {
        if (!n) return ".";
        std::string key = std::to_string(n->key);
        if (n->height == 1) return key;
        return "(" + shape(n->child[0]) + " " + key + " " + shape(n->child[1]) + ")";
    }
};
