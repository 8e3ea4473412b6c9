#include <stdlib.h>
#include "liste.h"

Maillon *inserer(Maillon *tete, int valeur) {
    Maillon **p = &tete;
    while (*p && (*p)->valeur < valeur) p = &(*p)->suivant;
    Maillon *m = malloc(sizeof *m);
    m->valeur = valeur;
    m->suivant = *p;
    *p = m;
    return tete;
}

Maillon *supprimer(Maillon *tete, int valeur) {
    Maillon **p = &tete;
    while (*p && (*p)->valeur != valeur) p = &(*p)->suivant;
    if (*p) {
        Maillon *m = *p;
        *p = m->suivant;
        free(m);
    }
    return tete;
}

size_t longueur(const Maillon *tete) {
    size_t n = 0;
    for (; tete; tete = tete->suivant) n++;
    return n;
}

void liberer(Maillon *tete) {
    while (tete) {
        Maillon *suivant = tete->suivant;
        free(tete);
        tete = suivant;
    }
}
