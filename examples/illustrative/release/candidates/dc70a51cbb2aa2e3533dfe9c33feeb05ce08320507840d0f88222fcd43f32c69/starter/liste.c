#include <stdlib.h>
#include "liste.h"

/* À compléter : les trois fonctions suivantes. */
Maillon *inserer(Maillon *tete, int valeur) { (void)valeur; return tete; }
Maillon *supprimer(Maillon *tete, int valeur) { (void)valeur; return tete; }
size_t longueur(const Maillon *tete) { (void)tete; return 0; }

void liberer(Maillon *tete) {
    while (tete) {
        Maillon *suivant = tete->suivant;
        free(tete);
        tete = suivant;
    }
}
