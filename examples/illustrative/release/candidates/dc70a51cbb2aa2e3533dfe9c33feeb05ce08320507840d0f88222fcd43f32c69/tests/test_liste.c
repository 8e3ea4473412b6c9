#include "unity.h"
#include "liste.h"

static Maillon *l;
void setUp(void) { l = NULL; }
void tearDown(void) { liberer(l); }

static void remplir(const char *s) {
    for (; *s; s++) l = inserer(l, *s - '0');
}
static void verifier(const char *s) {
    const Maillon *m = l;
    size_t n = 0;
    for (; s[n]; n++, m = m->suivant) {
        TEST_ASSERT_NOT_NULL(m);
        TEST_ASSERT_EQUAL_INT(s[n] - '0', m->valeur);
    }
    TEST_ASSERT_NULL(m);
    TEST_ASSERT_EQUAL_INT(n, longueur(l));
}

void test_vide(void) { l = supprimer(l, 1); verifier(""); }
void test_insertion(void) { remplir("52953"); verifier("23559"); }
void test_tete(void) {
    remplir("12");
    l = supprimer(l, 1); verifier("2");
    l = supprimer(l, 2); verifier("");
}
void test_doublon_et_queue(void) {
    remplir("2559");
    Maillon *second = l && l->suivant ? l->suivant->suivant : NULL;
    l = supprimer(l, 5); verifier("259");
    TEST_ASSERT_TRUE(l->suivant == second);
    l = supprimer(l, 9); verifier("25");
}
void test_absente(void) {
    remplir("24");
    for (int v = 1; v <= 5; v += 2) l = supprimer(l, v);
    verifier("24");
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_vide);
    RUN_TEST(test_insertion);
    RUN_TEST(test_tete);
    RUN_TEST(test_doublon_et_queue);
    RUN_TEST(test_absente);
    return UNITY_END();
}
